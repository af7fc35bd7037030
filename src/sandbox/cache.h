// The cache of bots: a folder for each, named by the hash of all that goes into it.
//
// Any number of processes may share it. A file appears in one step or not at all, so a killed build
// leaves nothing half made, and locks end with the process that holds them.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

// Past either, the bots that were used longest ago are removed, unless they are in use.
enum {
    CACHE_MAX_BOTS = 16384, // A round goes through all of its entrants in turn, so all must fit.
    CACHE_MAX_MIB = 4096,
};

// A zeroed cache is ready for use.
struct cache {
    const char *place; // A folder for other things than built bots, with these limits; or NULL.
    size_t most_entries;
    uint64_t most_size;

    const char *folder; // NULL until it is opened.
    int holds;          // Its locks keep the bots that are in use.
};

void cache_close(struct cache *cache);

// One bot's folder, while it is being filled.
struct cache_entry {
    const char *folder;
    bool has_grown;
    struct cache *cache;
    int lock;
};

// Waits for any other process that is filling the same entry. The key is hexadecimal, and the arena
// must last as long as the cache. The folder stays until the cache is closed.
bool cache_enter(struct cache *cache, const char *key, struct cache_entry *entry,
                 struct arena *arena, struct error *error);

// Stores a file that any user could read and run, were the cache itself not private. It writes
// nothing if the same is there already. One that must be `durable` outlasts a loss of power.
bool cache_store(struct cache_entry *entry, const char *name, struct span content, bool durable,
                 struct error *error);

// Gives a file or folder of the entry another name there, unless that is taken. The link is
// relative, so it holds wherever the entry's parts are shown side by side.
bool cache_link(struct cache_entry *entry, const char *name, const char *target,
                struct error *error);

// If there is no such entry, keeps anybody from making it until the result is closed; else -1.
int cache_claim_vacancy(const struct cache *cache, const char *key);

// Lets others in, and makes room if the entry has grown. Returns whether others may have gone.
bool cache_leave(struct cache_entry *entry);
