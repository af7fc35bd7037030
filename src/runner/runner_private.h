// The inside of a runner, for the files that make it up.
#pragma once

#include "runner/runner.h"

struct runner {
    struct plan plan;
    struct journal journal;
    struct buffer trace;
    int trace_descriptor;
    bool trace_failed; // The older file is then back, and must gain nothing.

    // The match in progress.
    struct fixture fixture;
    struct player *players[FRAY_MAX_SEATS + 1]; // By seat.
    struct match *match;
    enum stage stage;
    uint64_t asked, substituted;
    struct buffer incidents; // That wait for the next frame.
    struct result result;
    struct error failure;

    int own_count;
    struct player own[]; // Those that the plan names.
};

void runner_seat_player(struct runner *runner, struct player *player, int seat);

// runner_substitutes.c
void runner_send_on(struct runner *runner, int seat);
void runner_change_players(struct runner *runner, const struct incident *incident); // After it.

// The files of a match. Each keeps the first failure in the runner.
void runner_open_replay(struct runner *runner);
void runner_close_replay(struct runner *runner);
bool runner_checkpoint(struct runner *runner); // If there has been a lapse, which it returns.
void runner_trace(struct runner *runner, bool with_actions);
void runner_flush_trace(struct runner *runner);
void runner_save(struct runner *runner);
void runner_load_players(struct runner *runner);
