#include "sandbox/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/disk.h"
#include "sandbox/census.h"
#include "sandbox/keeper.h"
#include "sandbox/ulimits.h"

enum {
    OURS,
    THEIRS
};

static void release(struct process *process) {
    close(process->socket);
    close(process->answers);
    close(process->output);
    cgroup_kill(&process->cgroup); // These two are left to do only if the keeper was killed.
    cgroup_remove(&process->cgroup);
    cgroup_close(&process->cgroup);
    if (process->testimony != MAP_FAILED) {
        munmap(process->testimony, sizeof *process->testimony);
    }
    process->keeper = 0;
}

bool process_start(struct process *process, const struct launch *launch, struct error *error) {
    *process =
        (struct process){.confined = launch->confinement, .contained = launch_is_contained(launch)};
    if ((process->confined && !ulimits_check(launch->confinement->limits, error)) ||
        (!process->contained && !cgroup_create(&process->cgroup, error))) {
        return false;
    }
    int socket[] = {-1, -1};
    int answers[] = {-1, -1};
    int output[] = {-1, -1};
    int lifeline[] = {-1, -1};
    process->testimony = mmap(NULL, sizeof *process->testimony, PROT_READ | PROT_WRITE,
                              MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    bool connected = process->testimony != MAP_FAILED &&
                     socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, socket) == 0 &&
                     socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, lifeline) == 0 &&
                     pipe2(answers, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0;
    process->keeper = connected ? fork() : -1;
    if (process->keeper == 0) {
        struct keeper_channels channels = {socket[THEIRS], answers[THEIRS], output[THEIRS],
                                           lifeline[THEIRS]};
        keeper_become(launch, channels, &process->cgroup, process->testimony);
    }
    process->socket = socket[OURS];
    process->answers = answers[OURS];
    process->output = output[OURS];
    process->lifeline = lifeline[OURS];
    if (process->keeper < 0) {
        error_system(error, "cannot start a process");
        close(process->lifeline);
        release(process);
    } else {
        fcntl(process->socket, F_SETFL, O_NONBLOCK);
        fcntl(process->answers, F_SETFL, O_NONBLOCK);
        fcntl(process->output, F_SETFL, O_NONBLOCK);
    }
    close(socket[THEIRS]);
    close(answers[THEIRS]);
    close(output[THEIRS]);
    close(lifeline[THEIRS]);
    return process->keeper;
}

// One that was killed may have left processes in its session, whose id is safe until it is reaped.
static void reap_keeper(pid_t keeper) {
    siginfo_t ended = {0};
    while (waitid(P_PID, (id_t)keeper, &ended, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
    }
    if (ended.si_pid == keeper && ended.si_code != CLD_EXITED) {
        census_kill_session(keeper);
    }
    waitpid(keeper, NULL, 0);
}

bool process_stop(struct process *process, struct error *ending) {
    close(process->lifeline);
    kill(process->keeper, SIGCONT); // A program that is not confined may have stopped it.
    reap_keeper(process->keeper);
    bool succeeded = process->testimony->succeeded;
    *ending = process->testimony->ending;
    if (ending->code == ERROR_NONE && process->confined) {
        error_set(ending, ERROR_SYSTEM, "the bot's keeper was killed from outside");
    } else if (ending->code == ERROR_NONE) {
        error_set(ending, ERROR_REFUSED, "crashed: %s", strsignal(SIGKILL));
    }
    release(process);
    return succeeded;
}

bool process_has_cgroup(const struct process *process) {
    return process->testimony->in_cgroup;
}

bool process_is_awaited(const struct process *process) {
    return process->contained && !process->testimony->usher &&
           process->testimony->ending.code == ERROR_NONE;
}

bool process_has_exact_time(const struct process *process) {
    return process_has_cgroup(process) ||
           (process->testimony->usher && odometer_has_time(&process->testimony->odometer));
}

// The process from which all of the program's descend.
static pid_t ancestor_of(const struct process *process) {
    return process->contained ? process->testimony->usher : process->keeper;
}

int64_t process_cpu_time(const struct process *process) {
    if (process_has_cgroup(process)) {
        return cgroup_cpu_time(&process->cgroup);
    }
    return process_has_exact_time(process) ? odometer_cpu_time(&process->testimony->odometer)
                                           : census_cpu_time(ancestor_of(process));
}

int64_t process_roll(const struct process *process) {
    return process_has_exact_time(process) ? 0 : census_roll(ancestor_of(process));
}

// Until the keeper has started the program, the wait is not the program's.
bool process_is_runnable(const struct process *process) {
    return !process->testimony->group || census_is_runnable(ancestor_of(process));
}

void process_freeze(struct process *process, bool frozen) {
    if (process->frozen == frozen) {
        return;
    }
    process->frozen = frozen;
    if (process_has_cgroup(process)) {
        cgroup_freeze(&process->cgroup, frozen);
    } else if (process->testimony->group > 0) {
        kill(-process->testimony->group, frozen ? SIGSTOP : SIGCONT);
    }
}

const char *process_find_program(const char *name, struct arena *arena) {
    if (strchr(name, '/')) {
        return access(name, X_OK) == 0 ? name : NULL;
    }
    const char *folders = getenv("PATH");
    for (const char *next = folders ? folders : "/usr/local/bin:/usr/bin:/bin"; *next;) {
        int size = (int)strcspn(next, ":");
        const char *path = arena_format(arena, "%.*s/%s", size, next, name);
        if (size > 0 && disk_is_file(path) && access(path, X_OK) == 0) {
            return path;
        }
        next += size + (next[size] == ':');
    }
    return NULL;
}
