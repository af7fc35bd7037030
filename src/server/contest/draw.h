// The draw: makes a round, which fixes its entrants' versions, its game's, and its conditions.
#pragma once

#include "contest/tournament.h"
#include "server/contest/contest.h"

enum {
    DRAW_MAX_OPEN_ROUNDS = 20,
    DRAW_SEED_SIZE = 2 * SECRET_SIZE,
};

// Stores it, to be played after those before it. Fails with ERROR_REFUSED if it cannot be held.
bool draw_round(struct contest *contest, const struct round_wish *wish, struct arena *arena,
                struct round *round, struct error *error);

// Makes the round that the settings have scheduled, once its time has come. For each pulse.
void draw_if_due(struct contest *contest);

// The same round always gives the same pairings.
struct tournament *draw_tournament(const struct round *round, const struct edition *edition,
                                   struct error *error);
