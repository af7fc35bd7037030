// The store: the server's SQLite database. One process has it at a time.
#pragma once

#include "base/error.h"

// Opens or makes the database in a data folder, and brings it up to date. It refuses, untouched, a
// folder that is in use or a database from a later Fray.
struct store *store_open(const char *folder, struct error *error);
void store_close(struct store *store);

// All that is written between these two is kept or lost together. They nest. `store_end` commits if
// `keep`, and returns whether it did; it leaves the error alone if not asked to keep.
bool store_begin(struct store *store, struct error *error);
bool store_end(struct store *store, bool keep, struct error *error);
