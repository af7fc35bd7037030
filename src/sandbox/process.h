// Starts somebody's program, confined or not, so that nothing of it is left behind; and measures
// and freezes it together with all that it starts.
#pragma once

#include <sys/types.h>

#include "base/arena.h"
#include "sandbox/cgroup.h"
#include "sandbox/confinement.h"

// The program's descriptors. It may write to the pipe instead of the socket, which saves a context
// switch: taking bytes out of a socket wakes a writer who is waiting to read from it.
enum {
    PROCESS_SOCKET = 3,
    PROCESS_ANSWERS = 4,
};

struct launch {
    const char *const *arguments; // The first is the program's path.
    const char *const *environment;
    const char *folder;                    // NULL for Fray's own.
    const struct confinement *confinement; // Or NULL. With one, the paths above are the sandbox's.
    const char *language;                  // The name of a built bot's, else NULL.
    bool interactive; // Whether it may read Fray's terminal, unless it is confined.
};

static inline bool launch_is_contained(const struct launch *launch) {
    return launch->confinement && launch->confinement->image;
}

struct process {
    pid_t keeper; // 0 when nothing runs.
    int socket;   // None of these three blocks.
    int answers;
    int output; // Standard output and error together. It ends once all of the processes have.
    int lifeline;
    bool confined, contained, frozen;
    struct cgroup cgroup;
    struct testimony *testimony;
};

bool process_start(struct process *process, const struct launch *launch, struct error *error);

// Kills whatever still runs. Returns whether the program had exited with status 0. If not, `ending`
// is ERROR_REFUSED and goes on from the program's name, or is ERROR_SYSTEM if the host failed it.
bool process_stop(struct process *process, struct error *ending);

// Whether an engine is still setting up its container. That wait is the host's, and has a limit of
// its own.
bool process_is_awaited(const struct process *process);

// Once the program has begun to run: whether it has a cgroup of Fray's, and whether that or its
// container's counts its time.
bool process_has_cgroup(const struct process *process);
bool process_has_exact_time(const struct process *process);

// In nanoseconds, since it started.
int64_t process_cpu_time(const struct process *process);

// Without a cgroup, that time can lack the share of a process that came or went. This number
// changes when one does.
int64_t process_roll(const struct process *process);

// Whether any of it is on a processor, or waiting for one.
bool process_is_runnable(const struct process *process);

// Without a cgroup this is done by signals, which a program can undo; its time still counts.
void process_freeze(struct process *process, bool frozen);

// The path of a program, looked for on PATH unless it has a slash; or NULL.
const char *process_find_program(const char *name, struct arena *arena);
