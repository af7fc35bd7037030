// A Turn as a server has sent it: the inverse of protocol_write_turn.
#pragma once

#include "runner/protocol.h"

// Whether it is the last of its match.
bool turn_is_last(struct span message);

// Fills in a turn that has its `state_type`. The state is valid, and all of it lives in the arena.
bool turn_read(struct turn *turn, struct span message, struct arena *arena, struct error *error);
