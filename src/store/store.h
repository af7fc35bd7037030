// The store: the server's SQLite database. One process has it at a time.
#pragma once

#include "base/arena.h"

// Opens or makes the database in a data folder, and brings it up to date. It refuses, untouched, a
// folder that is in use or a database from a later Fray.
struct store *store_open(const char *folder, struct error *error);

// A second connection, which only reads, for another thread or another process.
struct store *store_open_reader(const char *folder, struct error *error);
void store_close(struct store *store);

// All that is written between these two is kept or lost together. They nest. `store_end` commits if
// `keep`, and returns whether it did; it leaves the error alone if not asked to keep.
bool store_begin(struct store *store, struct error *error);
bool store_end(struct store *store, bool keep, struct error *error);

// A setting that was never written is NULL.
bool store_read_setting(struct store *store, const char *name, struct arena *arena,
                        const char **text, struct error *error);
bool store_write_setting(struct store *store, const char *name, const char *text,
                         struct error *error);

// In bytes, without the room that it has freed and will use again.
bool store_weigh(struct store *store, int64_t *size, struct error *error);
