// A trial: the account of how a new upload was built and how it played, and the verdict on it.
#pragma once

#include "runner/journal.h"
#include "runner/player.h"

enum {
    TRIAL_SEAT = 1,
    TRIAL_MAX_TICKS = 100,
    TRIAL_MAX_LOG_SIZE = 128 << 10, // Before the verdict.
};

#define TRIAL_GAME_FAULT "Failed: the game went wrong in the trial match; tell the organiser.\n"

// A zeroed trial is ready for use.
struct trial {
    struct buffer log;
    bool passed;
};

// For the compiler, and for the match.
struct log trial_log(struct trial *trial);
struct console trial_console(struct trial *trial);

// Each ends the log.
void trial_refuse(struct trial *trial, const struct error *cause);
void trial_judge(struct trial *trial, const struct player *player, const struct result *result);
