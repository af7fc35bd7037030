// The checkpointer: copies the database's log into the database, on a thread of its own.
//
// SQLite would do that within a commit, and its two waits for the disk would hold up every room.
#pragma once

#include <sqlite3.h>

// Takes the job over from the connection, which is borrowed. The thread starts when first needed.
struct checkpointer *checkpointer_open(sqlite3 *database);
void checkpointer_close(struct checkpointer *checkpointer);
