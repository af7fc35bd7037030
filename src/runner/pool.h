// A pool: workers that each take the next task as soon as they are free, while the caller makes up
// more. Unlike a series, it hands tasks back in any order, and what comes next may depend on them.
//
// A task is the caller's own struct, in memory that the workers share. While there is work, none
// of them makes a system call to get it or to hand it in.
#pragma once

#include <stddef.h>

#include "base/watchdog.h"

enum pool_verdict {
    POOL_DONE,
    POOL_AGAIN, // The task goes back to the workers.
    POOL_STOP,  // Tasks that are not yet finished are dropped.
};

struct pool {
    int jobs;
    size_t task_size;
    void *data;

    // In the caller: fills in a task, if there is one now. The pool is done when there is none, and
    // none is out.
    bool (*next)(void *data, void *task);

    // In a worker: does a task.
    void (*work)(void *data, void *task);

    // In a worker, after its last task: stops what it has started. May be NULL.
    void (*release)(void *data);

    // In the caller: finishes a task whose worker died over it, with this status of waitpid's.
    // If it is NULL, the task is taken as the worker left it.
    void (*lose)(void *data, void *task, const struct watch *watch, int status);

    // In the caller: takes a finished task.
    enum pool_verdict (*take)(void *data, void *task);

    // In the caller, many times a second. May be NULL.
    void (*pulse)(void *data);
};

// SIGINT and SIGTERM make it fail, once the finished tasks are taken. However it ends, it waits for
// all that the workers started to be gone.
bool pool_run(const struct pool *pool, struct error *error);
