// Workers: the processes in which matches are played, so that a crash costs only one.
#pragma once

#include <sys/types.h>

#include "base/watchdog.h"
#include "match/result.h"

// As fork. The worker dies with its parent, with which it must share `watch`.
pid_t worker_fork(struct watch *watch, struct error *error);
_Noreturn void worker_exit(void);

// The result of the match that a worker was playing when it ended with this status of waitpid's.
// If it was refused memory, or was stopped from outside, the host has failed.
void worker_report_loss(const struct watch *watch, int status, int seat_count, int team_count,
                        struct result *result);
