// What a sandbox is shown of a toolchain: all that it needs, and none of the host's data.
#pragma once

#include "sandbox/languages.h"

// The programs and libraries that every sandbox shows, where the system has them. Ended by NULL.
extern const char *const MOUNTS_SYSTEM[];

// Whether a path is within one of those. NULL is not.
bool mounts_is_system(const char *path);

// Adds the other paths that a language needs, once its toolchain has been found. It refuses a
// folder that would show much else, such as the user's home.
bool mounts_list(const struct language *language, struct words *paths, struct arena *arena,
                 struct error *error);
