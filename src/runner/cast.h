// A cast: the players that a booking asks for, prepared for one match in a server's worker.
#pragma once

#include "runner/stable.h"
#include "runner/trial.h"

struct cast {
    // Set by the caller, and borrowed. The rest starts as zero.
    const struct booking *booking;
    struct stable *stable;
    struct buffer *outbox;
    uint32_t slot;

    struct player *players; // By seat.
    bool has_uploads;
    struct terms terms;
    struct trial trial;
};

// Blocks while uploads are built. ERROR_SYSTEM is the host's failure. Release the cast afterwards,
// even if this fails.
bool cast_prepare(struct cast *cast, const struct rules *rules, struct arena *arena,
                  struct error *error);
void cast_release(struct cast *cast);

// If the match is a trial, sends its verdict.
void cast_report(struct cast *cast, const struct result *result);
