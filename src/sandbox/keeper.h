// The keeper: the process that stands between Fray and a program.
//
// It adopts all of the program's descendants, and watches a confined one's memory and files. When
// the program exits or breaks a limit, or Fray lets go or is killed, the keeper kills them all.
#pragma once

#include "sandbox/odometer.h"
#include "sandbox/process.h"

// What a keeper tells Fray, in memory that they share.
struct testimony {
    pid_t group; // The program's id, and its group's. It is kept from reuse until Fray lets go.
    bool in_cgroup;
    pid_t usher; // A container's first process, from when the program begins to run.
    struct odometer odometer;
    bool succeeded;
    struct error ending; // Its code is ERROR_NONE until the keeper knows.
};

// The keeper's ends of the channels to Fray.
struct keeper_channels {
    int socket, answers, output, lifeline;
};

// For a process that has just been forked.
_Noreturn void keeper_become(const struct launch *launch, struct keeper_channels channels,
                             const struct cgroup *cgroup, struct testimony *testimony);
