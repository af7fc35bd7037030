// Accents in names. Keyboards write "é" as one character, and macOS stores it in names as two.
#pragma once

#include "base/arena.h"

// Each returns the name itself if there is nothing to change.
const char *accents_compose(const char *name, struct arena *arena);
const char *accents_respell(const char *name, struct arena *arena); // In the other of the two ways.
