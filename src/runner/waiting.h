// Waiting on players, for those who have no event loop of their own.
#pragma once

#include "runner/player.h"

// Blocks until one of the players has something to attend to, or the clock reaches `until`, and
// then wakes them. Those that are not busy are watched too: a bot may print, die, or be due to be
// frozen. `also` is one more watch, or NULL.
void players_wait(struct player *const *players, int count, int64_t until, struct pollfd *also);
