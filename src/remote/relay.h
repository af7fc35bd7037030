// A relay: plays a local player of any kind in a seat on a server. The player sits in a mirror of
// the match, and only the server holds it to a clock.
#pragma once

#include "remote/line.h"
#include "runner/journal.h"
#include "runner/player.h"

struct relay_order {
    const char *player_name;
    struct terms terms;        // Their clocks are ignored.
    const struct rules *rules; // The briefing's, or those of a copy of its game.
    const char *seed;          // For the player's own chance; NULL for a new one.
    struct console console;    // For the player's prints and misses.
    struct line *line;         // Not yet advanced. The relay decides whether it is strict.
};

// Blocks until the match is over. Fails if the seat is lost, or if the player is a program that
// stops before then; such a one is ready before the seat is taken.
bool relay_play(const struct relay_order *order, struct result *result, struct error *error);
