// A stable: the uploaded bots that a server's worker has built, ready to start for any match.
#pragma once

#include "runner/booking.h"
#include "runner/player.h"
#include "sandbox/build.h"

enum {
    // Past this, it forgets them all before the next match. Each holds a lock in the cache, and the
    // kernel goes through all of a machine's for each new one.
    STABLE_MAX_BOTS = 512
};

// Zero it, and set `hidden`.
struct stable {
    const char *const *hidden; // As in a confinement.
    struct workshop workshop;
    bool is_stale; // An image has gone or changed, so the next match looks for them all anew.
    struct buffer stalls;
};

void stable_close(struct stable *stable);

// Begins a match, and returns its terms. No player of an earlier one may be left.
struct terms stable_begin(struct stable *stable, const struct booking *booking);

// Blocks while it builds the bot, confined. The log gets what the compiler writes. ERROR_SYSTEM is
// the host's failure. Any other is the bot's, and leaves a player that misses each turn for it.
bool stable_prepare(struct stable *stable, struct player *player, const char *path,
                    const struct terms *terms, const struct rules *rules, struct log log,
                    struct error *error);

// Of a bot that has been built, else NULL.
const char *stable_language(const struct stable *stable, const char *path);
