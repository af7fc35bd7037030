// Derived replays, which are for watching only: they hold what one seat, or a spectator, was shown.
#pragma once

#include "replay/replay.h"
#include "replay/vantage.h"

// Reads a replay, from its header to its end or its damage, and appends the file of one view of it.
// That has the seat's own actions, misses and logs, and nothing that would give away the rest: no
// seed, savegame, sources, hashes of states, or path of the game.
bool derive_replay(struct buffer *out, struct replay *replay, struct vantage vantage,
                   struct error *error);
