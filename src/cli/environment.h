// Settings that come in environment variables.
#pragma once

#include "base/arena.h"

// NULL if it is not set. Windows' `set` and Docker's --env-file keep the quotes around a value, so
// those are taken off.
const char *environment_read(const char *name, struct arena *arena);

// The same, and then it is wiped where it stands, so that no child inherits it or finds it in
// /proc.
const char *environment_take_secret(const char *name, struct arena *arena);
