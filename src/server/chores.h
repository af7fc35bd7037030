// Chores: work that is slow, or that reads a stranger's file, done by `fray` in a short-lived
// process with limits on its time and memory. A few run at once, and a bounded queue waits.
#pragma once

#include "server/server.h"

enum {
    CHORES_MAX_RUNNING = 4, // And as many more that are urgent.
    CHORES_MAX_WAITING = 64,
    CHORES_MAX_INPUT = 128 << 20, // Of all that wait, together.
};

struct chore {
    const char *const *arguments; // After the program's name, and ended by NULL. They are copied.
    struct span input;            // For its standard input. It is copied.
    size_t most_output;
    int limit_ms; // From when it starts, and not of processor time.
    bool urgent;  // It waits for no ordinary chore, and is never refused: its caller keeps a bound.

    // Called once, and never from within chores_run. The output, or as much as came, lasts for the
    // call. A failure is ERROR_VALUE with what the command said, if it exited with 1 or 2;
    // ERROR_BUSY if the queue was full or the server is stopping; and else ERROR_SYSTEM.
    void (*done)(void *data, struct span output, const struct error *failure);
    void *data;
};

struct chores *chores_open(struct server *server);

// Kills those that run, and starts no more. Each is `done` before this returns.
void chores_stop(struct chores *chores);
void chores_close(struct chores *chores); // Stops them too. Run the loop afterwards.

void chores_run(struct chores *chores, const struct chore *chore);
