// Chores: work that is slow, or that reads a stranger's file, done by `fray` in a short-lived
// process with limits on its time and memory. A few run at once, and a bounded queue waits.
#pragma once

#include "server/server.h"

struct chore {
    const char *const *arguments; // After the program's name, and ended by NULL. They are copied.
    struct span input;            // For its standard input. It is copied.
    size_t most_output;
    int limit_ms;

    // Called once, and never from within chores_run. The output lasts for the call. A failure is
    // ERROR_VALUE with what the command said, if it exited with 1 or 2; ERROR_BUSY if the queue was
    // full or the server is stopping; and else ERROR_SYSTEM.
    void (*done)(void *data, struct span output, const struct error *failure);
    void *data;
};

struct chores *chores_open(struct server *server);
void chores_close(struct chores *chores); // Kills those that run. Each is still `done`.

void chores_run(struct chores *chores, const struct chore *chore);
