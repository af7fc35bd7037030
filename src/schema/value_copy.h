// Keeping a value for longer than the memory that it came in.
#pragma once

#include "base/arena.h"
#include "fray/value.h"

// All of a valid value, down to its strings.
fray_value value_copy(const fray_value *value, struct arena *arena);
