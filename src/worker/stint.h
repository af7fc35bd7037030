// A stint: one job on a worker, from its assignment until the server has all that came of it.
//
// The venue's notes are kept until the server has confirmed them, and the match goes on meanwhile.
// So a connection that is lost for less than a lease costs nothing.
#pragma once

#include "worker/stage.h"

enum {
    STINT_REPORT_MS = 500,
    STINT_WATCHED_MS = 40, // The same, while somebody watches the match.
};

// The uplink's reply must be the assignment, and `job` is its path on the server. It fails if the
// host has failed the job, or if the server was not told how it ended: ERROR_NOT_FOUND means that
// it no longer wanted to know.
bool stint_play(struct stage *stage, struct uplink *uplink, const char *job, struct error *error);
