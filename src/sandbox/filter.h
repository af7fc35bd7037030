// The system calls that a confined program may make.
#pragma once

#include "base/error.h"

// Whose ulimits a program may change. One that could lower the usher's could end its container, and
// the host would get the blame.
enum filter_reach {
    FILTER_ANY_LIMITS,
    FILTER_OWN_LIMITS,
};

// A descriptor that holds the seccomp program, ready to be read from its start; or -1.
int filter_compile(enum filter_reach reach, struct error *error);
