// The contest's game: the one that the admin has uploaded, else the one that --contest names.
#pragma once

#include "server/contest/contest.h"

enum {
    GAME_CHECK_SECONDS = 120
};

// Runs the loop until it has loaded.
bool game_load(struct contest *contest, struct error *error);

// Looks for a saved change, which reaches the contest's edition now or soon.
void game_refresh(struct contest *contest);

bool game_is_uploaded(const struct contest *contest);

// Each calls back once, now or later, when the contest has its new edition. `report` is what
// `fray check` said of the zip. A failure is ERROR_VALUE if the game is to blame.
typedef void game_taken(void *data, const char *report, const struct error *failure);
void game_take_upload(struct contest *contest, struct span zip, game_taken *taken, void *data);
void game_drop_upload(struct contest *contest, game_taken *taken, void *data);
