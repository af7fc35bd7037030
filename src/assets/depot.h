// A depot: a folder of media, each named by the hash of its content.
//
// Any number of processes may share one. Where `depot` is NULL, it is that in the user's cache.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum {
    DEPOT_MAX_MIB = 2048 // Past it, what was used longest ago is removed.
};

// `ending` is "" for a medium; what is derived from one has another. NULL if there is no cache.
const char *depot_path(const char *depot, uint64_t hash, const char *ending, struct arena *arena);

bool depot_put(const char *depot, uint64_t hash, const char *ending, struct span content,
               struct error *error);

// Whether a medium is there. It then counts as just used.
bool depot_touch(const char *depot, uint64_t hash);

// Appends a medium. One that is damaged is removed.
bool depot_get(const char *depot, uint64_t hash, struct buffer *content);

// Removes the oldest files until the rest take no more than `most` bytes. depot_put sees to this.
void depot_trim(const char *depot, uint64_t most);
