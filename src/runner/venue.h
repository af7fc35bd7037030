// A venue: the worker process that plays a server's live rooms of one game.
#pragma once

#include "base/watchdog.h"
#include "runner/game.h"

enum {
    VENUE_SOCKET = 3, // The descriptors that it is started with.
    VENUE_TRAIL = 4,
    VENUE_MAX_SLOTS = 4096,
};

// Where the worker is, in memory that the server reads once it has died.
struct trail {
    struct watch watch;
    volatile uint32_t slot;
};

// Plays rooms until the server hangs up. `location` is the game's, for its replays. `hidden` is as
// in a confinement.
bool venue_run(const struct game_request *request, const char *location, const char *const *hidden,
               struct error *error);
