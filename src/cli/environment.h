// Settings that come in environment variables.
#pragma once

#include "base/arena.h"

// NULL if it is not set. It lacks the byte order mark that `$(cat FILE)` may have brought along.
const char *environment_get(const char *name);

// The same, without the quotes that Windows' `set` and Docker's --env-file keep around a value.
const char *environment_read(const char *name, struct arena *arena);

// Unsets it, and clears it where it stands, so that no child inherits it or finds it in /proc.
void environment_wipe(const char *name);

// Reads it, and then wipes it.
const char *environment_take_secret(const char *name, struct arena *arena);
