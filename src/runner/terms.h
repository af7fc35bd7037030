// The terms on which programs play: their time, and their confinement.
#pragma once

#include <stdbool.h>

#include "sandbox/confinement.h"

enum {
    TERMS_START_MS = 5000,
    TERMS_BANK_TURNS = 2, // The bank holds this many turns' time, unless it is given.
    TERMS_MAX_MS = 3600 * 1000,
};

struct terms {
    int turn_ms;  // 0 for no clock at all, as a debugger may be holding the bot.
    int bank_ms;  // What a bot may run over by, in all of a match.
    int start_ms; // To say that it is ready. This is charged to no turn.
    bool lenient; // Programs are told their time, but held to no clock and never frozen.

    bool confined;             // Whether programs are built and run in the sandbox.
    struct limits limits;      // For play.
    const char *const *hidden; // Host paths that a confined program must not see; or NULL.

    struct workshop *workshop; // Where they are built: see sandbox/build.h. It must outlast them.
};
