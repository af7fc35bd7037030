// The stock: the games and bots that a worker has fetched, each under its hash, in a bounded cache.
#pragma once

#include "sandbox/cache.h"
#include "worker/uplink.h"

enum {
    STOCK_MAX_ENTRIES = CACHE_MAX_BOTS
};

// What one job fetches with. What is fetched stays for as long as `hold` is open.
struct requisition {
    struct uplink *uplink;
    const char *job; // Its path on the server.
    struct cache *hold;
    struct arena *arena; // It must last as long as the hold.
};

// A hold, which is opened on first use and may be used again after cache_close.
struct cache stock_hold(const struct outpost *outpost);

// Each returns a path, or NULL. That of a game is its base, as contents_read takes it.
const char *stock_game(const struct requisition *requisition, const char *version,
                       const char *entry, struct error *error);
const char *stock_bot(const struct requisition *requisition, const char *digest_and_name,
                      struct error *error);
