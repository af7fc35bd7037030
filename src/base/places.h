// Where Fray keeps its own files.
#pragma once

#include "base/arena.h"

// The path of something that is installed with the program, such as "games/snake". These live in
// the folder `share` beside the program.
const char *places_shared(struct arena *arena, const char *name);

// The path of one of the user's files of settings, which need not exist. NULL without a home.
const char *places_settings(struct arena *arena, const char *name);

// The folder for what the user's server keeps, which need not exist. NULL without a home.
const char *places_data(struct arena *arena);

// A folder in the user's cache, made if need be. Anything in it may be deleted between runs.
const char *places_cache(struct arena *arena, const char *name, struct error *error);
