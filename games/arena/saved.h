// The state, each entity's data and a house bot's memory are saved as they lie, and a savegame may
// come from anybody. So any bytes must be safe in them: an index is bounded where it is used.
#pragma once

#include <stdint.h>

// Unlike a bool, it has no bytes that are invalid.
typedef uint8_t saved_bool;
