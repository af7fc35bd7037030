// What the files of the store share.
#pragma once

#include <sqlite3.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "store/store.h"

struct store {
    sqlite3 *database;
    struct checkpointer *checkpointer; // NULL in one that only reads.
    const char *path;
    int lock;                 // The data folder's descriptor.
    int depth;                // Of store_begin.
    struct buffer statements; // Of struct statement: all that have been prepared.
    struct arena arena;
};

struct statement {
    uint64_t hash; // Of its SQL.
    sqlite3_stmt *prepared;
};

// The files of migrations/, in order and ended by NULL. The build embeds them.
extern const char *const STORE_MIGRATIONS[];

// Puts SQLite's latest failure into words. Returns false.
bool store_explain(const struct store *store, int status, struct error *error);
