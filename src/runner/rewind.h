// Rewinding: makes the savegame that a recorded match would have left, had it stopped at a tick.
#pragma once

#include "replay/rerun.h"

// The rerun has not begun, and its replay has a frame at that tick. `names` are the players that
// will go on, for each of its seats: one that stays in its seat keeps its memory, if a savegame can
// hold that. No other player is ever run, as a replay may come from a stranger.
bool rewind_to(struct rerun *rerun, uint32_t tick, const char *const *names,
               struct buffer *savegame, struct error *error);
