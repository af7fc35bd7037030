// The keeper of a container. Its processes are the engine's descendants, so the usher adopts and
// kills them. The keeper watches them from outside.
#include <poll.h>
#include <unistd.h>

#include "sandbox/census.h"
#include "sandbox/container.h"
#include "sandbox/keeper_private.h"

static bool check_files(struct testimony *testimony, int folder) {
    struct statfs room;
    return fstatfs(folder, &room) != 0 || keeper_check_files(testimony, &room);
}

// An engine without cgroups may take a limit on processes, and not hold it. A count can be too high
// while they come and go, so it must be so twice running.
static bool check_processes(struct testimony *testimony, struct limits limits, pid_t usher,
                            int *excesses) {
    *excesses = census_threads(usher) > limits.processes ? *excesses + 1 : 0;
    return *excesses < 2 || error_set(&testimony->ending, ERROR_REFUSED,
                                      "had more than %d processes and threads", limits.processes);
}

// Returns when Fray has let go, or the program has exited or broken a limit.
static void await_end(const struct container *container, struct limits limits,
                      struct testimony *testimony) {
    struct pollfd watches[] = {{KEEPER_LIFELINE, POLLIN, 0}, {container->door, POLLIN, 0}};
    int excesses = 0;
    while (poll(watches, 2, KEEPER_PATROL_MS) <= 0 &&
           keeper_check_memory(testimony, limits, container->usher) &&
           check_processes(testimony, limits, container->usher, &excesses) &&
           check_files(testimony, container->scratch) &&
           check_files(testimony, container->shared)) {
    }
}

static void watch(const struct container *container, struct limits limits,
                  struct testimony *testimony) {
    int64_t oom_kills = keeper_count_oom_kills();
    odometer_open(&testimony->odometer, container->usher, container->program);
    testimony->usher = container->usher;
    testimony->group = container->program;
    container_release(container);
    await_end(container, limits, testimony);

    int status = container_stop(container);
    if (status < 0) {
        testimony->group = 0; // Nothing keeps the id from reuse any more.
    }
    if (testimony->ending.code != ERROR_NONE) {
        return;
    }
    if (odometer_ran_out_of_memory(&testimony->odometer)) {
        keeper_blame_memory(testimony, limits);
    } else if (status < 0) {
        error_set(&testimony->ending, ERROR_SYSTEM, "the bot's container was killed from outside");
    } else {
        keeper_tell_status(testimony, status, keeper_count_oom_kills() > oom_kills);
    }
}

_Noreturn void keeper_keep_container(const struct launch *launch, struct testimony *testimony) {
    struct container container;
    bool started = container_start(&container, launch, KEEPER_LIFELINE, &testimony->ending);
    close(PROCESS_SOCKET);
    close(PROCESS_ANSWERS);
    if (started) {
        watch(&container, launch->confinement->limits, testimony);
    }
    keeper_await_leave();
    container_remove(&container);
    _exit(0);
}
