// Measures the descendants of a process through /proc. Each call walks them all anew.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

// A number that changes when one of them comes or goes.
int64_t census_roll(pid_t ancestor);

// In nanoseconds. It lacks the time of a process that ended with nobody waiting for it.
int64_t census_cpu_time(pid_t ancestor);

// In bytes: what is no file's, resident or swapped. A page that two of them share counts twice.
int64_t census_memory(pid_t ancestor);

int64_t census_threads(pid_t ancestor);

// Whether a thread is on a processor, or waiting for one.
bool census_is_runnable(pid_t ancestor);

// The first child of a process, or 0.
pid_t census_first_child(pid_t parent);

// Kills each group of processes in a session. It has to look at all that the machine runs.
void census_kill_session(pid_t session);
