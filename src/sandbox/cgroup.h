// A cgroup (version 2) for one program: counts its time, freezes it and kills it as a whole.
//
// Fray makes one inside its own cgroup, or inside the one that FRAY_CGROUP names, where it may. It
// writes to no cgroup that it did not make, but for delegation.h. With FRAY_CGROUP=none it makes
// none.
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/error.h"
#include "sandbox/confinement.h"

enum {
    CGROUP_PATH_SIZE = 512
};

// The folder of the cgroup that a process is in: of version 2, or of version 1 for a controller
// that is not NULL. If there is none, the path is left empty.
bool cgroup_find(char path[CGROUP_PATH_SIZE], pid_t process, const char *controller);

struct cgroup {
    char path[CGROUP_PATH_SIZE]; // Empty if there is none.
    int usage, freezer;          // Descriptors of cpu.stat and cgroup.freeze.
    bool is_required;            // Whether FRAY_CGROUP has asked for it.
};

// Having none is a failure only if FRAY_CGROUP asked for one.
bool cgroup_create(struct cgroup *cgroup, struct error *error);
void cgroup_close(const struct cgroup *cgroup);

// What the kernel should allow a program, with its files in /tmp, which it charges as memory.
int cgroup_memory_mib(struct limits limits);

// Returns whether the kernel took the limit on memory: it needs a controller that few cgroups have.
bool cgroup_limit(const struct cgroup *cgroup, struct limits limits);
bool cgroup_ran_out_of_memory(const struct cgroup *cgroup);

// Like fork, with the child born inside: moving it there would take milliseconds.
int cgroup_fork(const struct cgroup *cgroup);

// Moves the calling process there, which is the way where that has failed.
bool cgroup_enter(const struct cgroup *cgroup, struct error *error);

// In nanoseconds, with that of processes that have ended.
int64_t cgroup_cpu_time(const struct cgroup *cgroup);
void cgroup_freeze(const struct cgroup *cgroup, bool frozen);
void cgroup_kill(const struct cgroup *cgroup);

// Waits a moment for those that were killed to be gone.
void cgroup_remove(const struct cgroup *cgroup);
