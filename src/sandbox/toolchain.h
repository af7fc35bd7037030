// Toolchains: where a language's programs are, on this machine or in its base image.
#pragma once

#include "sandbox/confinement.h"
#include "sandbox/image.h"

enum {
    TOOLCHAIN_PROBE_SECONDS = 60
};

struct toolchain {
    const char *summary;  // For people: its version if that is known, and its programs.
    const char *identity; // It changes when the programs do.
    struct blank *blanks; // Its tools, what its probe printed, and the row's variables.
    struct words tools;   // Their paths.

    // Only with containers.
    const struct image *image;
    struct mount *loans; // The tools that are Fray's own.
    size_t loan_count;
};

// Looks only once, and keeps the result in the language: give the arena that the language is in.
// If a tool is missing, the error is ERROR_NOT_FOUND, and ends by saying how to mend that.
// With containers it is ERROR_SYSTEM, as is a missing image.
const struct toolchain *toolchain_find(struct language *language, struct arena *arena,
                                       struct error *error);
