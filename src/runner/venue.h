// A venue: the worker process that plays a server's live rooms of one game.
#pragma once

#include "base/watchdog.h"
#include "match/result.h"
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

struct venue_terms {
    const char *location;             // The game's, for its replays: what is played is a copy.
    const char *const *mod_locations; // The same for its mods.
    const char *const *hidden;        // As in stable.h.
    bool shared; // Whether it takes many rooms, and so runs no script from a mount.
};

// Plays rooms until the server hangs up.
bool venue_run(const struct game_request *request, const struct venue_terms *terms,
               struct error *error);

// For whoever starts one: the descriptor of a new trail, or -1.
int venue_make_trail(void);

// As worker_report_loss. Unless the host has failed, it returns the slot that is to blame.
uint32_t venue_report_loss(int trail, int status, struct result *loss);
