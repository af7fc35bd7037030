// The limits that the kernel holds a confined process to, and those that Fray itself was given.
#pragma once

#include "base/error.h"
#include "sandbox/confinement.h"

enum {
    ULIMITS_DESCRIPTORS = 256,
    ULIMITS_SIGNALS = 1024, // That are pending. Each takes the kernel's memory.
    ULIMITS_STACK_MIB = 8,
};

// Bubblewrap has one process in the sandbox, as the usher has in a container.
static inline int ulimits_processes(struct limits limits) {
    return limits.processes + 1;
}

// Fails with ERROR_SYSTEM if Fray has less than a program is promised, for which the program would
// get the blame.
bool ulimits_check(struct limits limits, struct error *error);

// Sets those of the calling process, but for the ones on processes and signals.
void ulimits_set(struct limits limits);
