// The environments that programs start with. Each is a list of "NAME=value", ended by NULL.
#pragma once

#include "sandbox/words.h"

// Replaces any earlier value of the variable.
void environment_set(struct words *environment, const char *name, const char *value,
                     struct arena *arena);

// Tells a bot where its socket is, and its pipe for answers.
void environment_set_socket(struct words *environment, struct arena *arena);

// For a program that imports from a folder of the cache. If the disk fills up there, Python leaves
// its bytecode cut short, and fails on that ever after; so near that point it is to write none.
void environment_spare_cache(struct words *environment, const char *folder, struct arena *arena);

// Adds some of Fray's own variables. Where one is set already, Fray's value follows after a colon.
void environment_inherit(struct words *environment, struct words names, struct arena *arena);

// Adds those that any program outside the sandbox needs, such as PATH. None of them is a secret.
void environment_inherit_basics(struct words *environment, struct arena *arena);

// Adds all of Fray's own that are not set already.
void environment_inherit_rest(struct words *environment, struct arena *arena);
