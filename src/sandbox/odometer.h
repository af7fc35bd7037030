// What the kernel counts for a container, in the cgroups that its engine made. Fray only reads
// them.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "sandbox/cgroup.h"

// Each path is empty if the container has no such cgroup to itself.
struct odometer {
    char unified[CGROUP_PATH_SIZE];
    char memory[CGROUP_PATH_SIZE]; // Where that controller is still of version 1.
    int64_t opening;               // The time that the engine spent in there.
};

// For a container that holds only these two processes so far.
void odometer_open(struct odometer *odometer, pid_t first, pid_t second);

static inline bool odometer_has_time(const struct odometer *odometer) {
    return odometer->unified[0];
}

// In nanoseconds since it was opened, with that of processes that have ended.
int64_t odometer_cpu_time(const struct odometer *odometer);

bool odometer_ran_out_of_memory(const struct odometer *odometer);
