// Telling a player who comes back from one who is new, in a game with entities.
#pragma once

#include "fray/context.h"

// In the calls by which a player enters: whether it is the one who left that seat last, and has
// kept it meanwhile, as after a lost connection. Its entity is new all the same.
bool fray_is_returning(const fray_context *fray, int seat);
