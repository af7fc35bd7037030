// A cast: the players that a booking asks for, prepared for one match in a server's worker.
#pragma once

#include "runner/note.h"
#include "runner/stable.h"
#include "runner/trial.h"

struct cast {
    // Set by the caller, and borrowed. The rest starts as zero.
    const struct booking *booking;
    struct stable *stable;
    struct buffer *outbox;
    uint32_t slot;

    struct player *players;     // By seat.
    uint64_t remotes;           // The seats of remote players, as seat_bit.
    struct dawdler *dawdlers;   // By seat.
    struct player *substitutes; // By seat: a house bot for each remote seat of a drop-in match.
    uint64_t substituted;       // The seats in which they begin.
    bool has_uploads;
    struct terms terms;
    struct trial trial;
};

// Blocks while uploads are built. ERROR_SYSTEM is the host's failure. Release the cast afterwards,
// even if this fails.
bool cast_prepare(struct cast *cast, const struct rules *rules, struct arena *arena,
                  struct error *error);
void cast_release(struct cast *cast);

static inline bool cast_is_remote(const struct cast *cast, int seat) {
    return seat > 0 && cast->remotes & seat_bit(seat);
}

// Just before each step: house bots choose, and remote players that flow play what they have.
void cast_commit(struct cast *cast);

// If the match is a trial, sends its verdict.
void cast_report(struct cast *cast, const struct result *result);
