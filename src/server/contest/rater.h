// The rater: keeps the stored standings up with the matches, so that a leaderboard is only read.
//
// It works on another thread, with its own connection to the database, and remembers what it has
// read. So a million matches are read once after a start, and hold nothing up.
#pragma once

#include "server/contest/contest.h"

enum {
    RATER_REST_FACTOR = 10 // In mid-round, it rests for this many times as long as it has worked.
};

struct rater *rater_open(struct contest *contest);

// Cuts its work short. Close it once the loop has run.
void rater_stop(struct rater *rater);
void rater_close(struct rater *rater);

// Sets to work, if the standings are behind.
void rater_attend(struct rater *rater);

// Matches that it has counted no longer count.
void rater_start_over(struct rater *rater);
