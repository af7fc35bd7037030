// The option `map`: the name of a level, or from the host alone, a path to one.
#pragma once

#include "match/rules.h"

// What it has turned out to be. Each lasts as long as the arena.
struct map_choice {
    const char *level; // The name of a 3D level among the files, or NULL for any other value.
    const char *path;  // Absolute, if it was given as one; else NULL.
};

// Checks the option, if the rules have it. A path is mounted, and replaced with its level's name.
bool map_option_settle(const struct rules *rules, struct files *files, fray_value *options,
                       bool by_host, struct arena *arena, struct map_choice *choice,
                       struct error *error);

// Its half for a value that may only be a name.
bool map_option_check(const struct rules *rules, const struct files *files, const char *name,
                      struct arena *arena, struct map_choice *choice, struct error *error);

// As map_option_settle, for a command line. It also reads a 3D level, once for all workers.
bool map_option_load(const struct rules *rules, fray_value *options, struct arena *arena,
                     struct error *error);

// The option's place, or -1.
int map_option_place(const struct rules *rules);

// Whether a value can only be meant as a path.
bool map_option_is_path(const char *text);
