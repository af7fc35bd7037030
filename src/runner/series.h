// A series: numbered matches, played in worker processes, with their results handed back in order.
//
// A worker that crashes, or that the watchdog kills, costs the match that it was playing. That one
// is reported as aborted, with the place, and a new worker plays the rest.
#pragma once

#include "match/result.h"

enum {
    SERIES_MAX_JOBS = 256
};

struct series {
    uint64_t count;
    int jobs;
    int seat_count, team_count; // For the result of a match that is lost.
    void *data;

    // In a worker: plays one match. If it also sets `failure`, the series ends after this result.
    const struct result *(*play)(void *data, uint64_t index, struct error *failure);

    // In a worker, after its last match: frees all that the process holds.
    void (*release)(void *data);

    // In the caller. It returns whether to go on.
    bool (*take)(void *data, uint64_t index, const struct result *result);

    // In the caller, before it waits for more results. May be NULL.
    void (*idle)(void *data);
};

bool series_run(const struct series *series, struct error *error);
