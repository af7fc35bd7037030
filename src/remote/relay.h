// A relay: plays a local player of any kind in a seat on a server. The player sits in a mirror of
// the match, and only the server holds it to a clock.
#pragma once

#include "remote/line.h"
#include "runner/journal.h"
#include "runner/player.h"

struct relay_order {
    struct player *player;     // Prepared, on these terms and with these rules.
    struct terms *terms;       // Their clocks are the relay's to set.
    const struct rules *rules; // The briefing's, or those of a copy of its game.
    struct line *line;         // Not yet advanced.
    struct console console;    // For the player's prints and misses.
};

// Blocks until the match is over. Fails if the seat is lost, or if the player is a program that
// stops before then; such a one is ready before the seat is taken.
bool relay_play(const struct relay_order *order, struct result *result, struct error *error);
