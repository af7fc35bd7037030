// What the keepers of the two kinds of sandbox share.
#pragma once

#include <sys/vfs.h>

#include "sandbox/keeper.h"

enum {
    KEEPER_LIFELINE = PROCESS_ANSWERS + 1,
    KEEPER_PATROL_MS = 20, // A core fills about 50 MiB in this time.
};

// Each returns false, with the ending written, if the limit is broken.
bool keeper_check_memory(struct testimony *testimony, struct limits limits, pid_t ancestor);
bool keeper_check_files(struct testimony *testimony, const struct statfs *room);

bool keeper_blame_memory(struct testimony *testimony, struct limits limits);

// How many processes the machine has killed for want of memory.
int64_t keeper_count_oom_kills(void);

// The status is the program's own, or 128 plus its signal.
void keeper_tell_status(struct testimony *testimony, int status, bool machine_was_full);

// Tells Fray that the program's prints are over, and waits until it lets go.
void keeper_await_leave(void);

// The whole life of a container's keeper, once its descriptors are in place.
_Noreturn void keeper_keep_container(const struct launch *launch, struct testimony *testimony);
