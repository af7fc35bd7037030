// The server's children: this same program, started again for one of its hidden commands.
//
// A child runs the server's own code even if the program's file has been replaced since. It has a
// session of its own, so Ctrl-C reaches only the server, and it dies when the server does.
#pragma once

#include <uv.h>

#include "base/error.h"

enum {
    CHILD_MAX_MEMORY_MIB = 1024
};

struct child_setup {
    const char *const *arguments;      // After the program's name, and ended by NULL.
    uv_stdio_container_t *descriptors; // From number 0 on. Of the first three, one that is ignored
    int descriptor_count;              // or left out is /dev/null.
    int memory_mib;                    // 0 is the default above, and -1 is no limit.
    uv_exit_cb exited;
};

// The process must be given to uv_close afterwards, even if this fails.
bool child_start(uv_loop_t *loop, uv_process_t *process, const struct child_setup *setup,
                 struct error *error);

// The same without a loop, or a limit on memory, for any thread that outlives the child. It gets
// these descriptors from number 0 on, with /dev/null for -1, and no other. Returns its id, or 0.
pid_t child_spawn(const char *const *arguments, const int *descriptors, int descriptor_count,
                  struct error *error);

// Whether a signal has stopped it. One that a debugger holds does not count.
bool child_is_stopped(const uv_process_t *process);

// Kills it, with whatever it has started. Does nothing once it has exited.
void child_kill(uv_process_t *process);

// The child's own half, which main runs before any hidden command.
bool child_settle(struct error *error);
