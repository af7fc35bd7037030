// Confines a program with bubblewrap.
#pragma once

#include "sandbox/process.h"

enum {
    BUBBLEWRAP_MAX_FILES = 10000, // In /tmp. Empty ones take the kernel's memory, and no room.
};

// Turns the calling process into the launch's sandbox, and so returns only on failure. Bubblewrap
// reads a byte from the descriptor `ready` once the sandbox stands, before any of the program runs.
bool bubblewrap_become(const struct launch *launch, int ready, struct error *error);
