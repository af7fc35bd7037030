// The contest's game: the one that the admin has uploaded, else the one that --contest names.
#pragma once

#include "server/contest/contest.h"
#include "server/library.h"

enum {
    GAME_CHECK_SECONDS = 120
};

// Runs the loop until it has loaded.
bool game_load(struct contest *contest, struct error *error);

// Looks for a saved change, which reaches the contest's edition now or soon.
void game_refresh(struct contest *contest);

// Finds the game with other mods, whose names are ended by NULL. It is not adopted.
void game_try_mods(struct contest *contest, const char *const *mods, library_found *found,
                   void *data);

// Takes what has been found as the contest's edition, or as its mistake.
void game_adopt(struct contest *contest, struct edition *edition, const struct error *failure);

bool game_is_uploaded(const struct contest *contest);

// Each calls back once, now or later, when the contest has its new edition. `report` is what
// `fray check` said of the zip. A failure is ERROR_VALUE if the game is to blame.
typedef void game_taken(void *data, const char *report, const struct error *failure);
void game_take_upload(struct contest *contest, struct span zip, game_taken *taken, void *data);
void game_drop_upload(struct contest *contest, game_taken *taken, void *data);
