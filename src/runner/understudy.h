// An understudy: a player that follows a seat through a rerun. It is asked all that the seat was
// asked, and its answers change nothing.
#pragma once

#include "replay/rerun.h"
#include "runner/player.h"

// At the first frame: seats a prepared player, which gets its memory back if the replay went on
// from a savegame that it played in. Call understudy_end afterwards, even if this fails.
bool understudy_begin(struct player *player, const struct rerun *rerun, int seat,
                      struct error *error);

// Once the seat has been asked. The player may then be busy.
void understudy_ask(struct player *player);

// At a step, once it has answered: whether that was what the seat did. Any two misses are alike.
bool understudy_agrees(const struct player *player, const struct rerun *rerun);

// The same moment: it will be told what became of the seat's turn, and not of its own.
void understudy_correct(struct player *player, struct rerun *rerun);

// Gives it the final turn, after which it may be busy. Returns the state in that, if any.
const fray_value *understudy_end(struct player *player, const struct result *result);
