// Plays a replay's inputs again, and checks that they give all that it recorded.
#pragma once

#include "replay/replay.h"

// Reads the replay to its end, or to the first difference. The rules are its game's, with the
// sources of its savegame if it has one. Damage is a failure, once all before it has been checked.
bool replay_verify(struct replay *replay, const struct rules *rules, struct error *error);
