// The names under which Lua has the values of an enum.
#pragma once

#include "schema/schema.h"

// Two names, in each of which every other letter may gain an underscore.
struct constant_name {
    char text[4 * (SCHEMA_MAX_NAME + 1)];
};

// MOVE_TYPE_FLY for "fly" of "MoveType".
struct constant_name constant_name_of(const struct type *type, const struct member *value);
