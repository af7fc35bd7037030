// The system calls that a confined program may make.
#pragma once

#include "base/error.h"

// A descriptor that holds the seccomp program, ready to be read from its start; or -1.
int filter_compile(struct error *error);
