#include "sandbox/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sandbox/bubblewrap.h"
#include "sandbox/census.h"
#include "sandbox/keeper_private.h"
#include "sandbox/kernel_file.h"

enum {
    CANNOT_RUN = 127,
    SIGNALLED = 128
};

struct keeper {
    const struct launch *launch;
    const struct cgroup *cgroup;
    struct testimony *testimony;
    pid_t program;
    int ready; // A pipe with one byte in it, which bubblewrap takes once the sandbox stands.
    int64_t oom_kills; // How many the machine had seen at the start.
};

_Noreturn static void run_program(const struct keeper *keeper) {
    const struct launch *launch = keeper->launch;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    setpgid(0, 0);
    keeper->testimony->group = getpid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(KEEPER_LIFELINE);
    if (launch->confinement) {
        bubblewrap_become(launch, keeper->ready, &keeper->testimony->ending);
        _exit(CANNOT_RUN);
    }
    if (!launch->folder || chdir(launch->folder) == 0) {
        execve(launch->arguments[0], (char *const *)launch->arguments,
               (char *const *)launch->environment);
    }
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", launch->arguments[0], strerror(errno));
    _exit(CANNOT_RUN);
}

// Leaves only the descriptors that the program needs, at their numbers, and the lifeline.
static bool arrange_descriptors(const struct launch *launch, struct keeper_channels channels) {
    bool has_terminal = launch->interactive && !launch->confinement && isatty(STDIN_FILENO);
    int input = has_terminal ? STDIN_FILENO : open("/dev/null", O_RDONLY);
    int wanted[] = {input,           channels.output,  channels.output,
                    channels.socket, channels.answers, channels.lifeline};
    for (int i = 0; i <= KEEPER_LIFELINE; i++) {
        wanted[i] = fcntl(wanted[i], F_DUPFD, KEEPER_LIFELINE + 1);
    }
    for (int i = 0; i <= KEEPER_LIFELINE; i++) {
        if (wanted[i] < 0 || dup2(wanted[i], i) < 0) {
            return false;
        }
    }
    closefrom(KEEPER_LIFELINE + 1);
    return true;
}

// For a program that could not be born in its cgroup. It may do without one that nobody asked for.
static pid_t fork_outside(const struct keeper *keeper) {
    const struct cgroup *cgroup = keeper->cgroup;
    keeper->testimony->in_cgroup = cgroup->is_required;
    pid_t program = fork();
    if (program == 0 && cgroup->is_required && !cgroup_enter(cgroup, &keeper->testimony->ending)) {
        _exit(CANNOT_RUN);
    }
    return program;
}

static bool start_program(struct keeper *keeper) {
    if (keeper->launch->confinement) {
        int ends[2];
        if (pipe(ends) != 0 || write(ends[1], "", 1) != 1) {
            return false;
        }
        close(ends[1]);
        keeper->ready = ends[0];
        cgroup_limit(keeper->cgroup, keeper->launch->confinement->limits);
    }
    keeper->testimony->in_cgroup = keeper->cgroup->path[0];
    keeper->program = cgroup_fork(keeper->cgroup);
    if (keeper->program < 0) {
        keeper->program = fork_outside(keeper);
    }
    if (keeper->program == 0) {
        run_program(keeper);
    }
    return keeper->program > 0;
}

static bool is_sandbox_ready(const struct keeper *keeper) {
    struct pollfd byte = {keeper->ready, POLLIN, 0};
    return poll(&byte, 1, 0) >= 0 && !(byte.revents & POLLIN);
}

bool keeper_blame_memory(struct testimony *testimony, struct limits limits) {
    return error_set(&testimony->ending, ERROR_REFUSED, "used more than %d MiB of memory",
                     limits.memory_mib);
}

bool keeper_check_memory(struct testimony *testimony, struct limits limits, pid_t ancestor) {
    return census_memory(ancestor) >> 20 <= limits.memory_mib ||
           keeper_blame_memory(testimony, limits);
}

bool keeper_check_files(struct testimony *testimony, const struct statfs *room) {
    return room->f_files - room->f_ffree <= BUBBLEWRAP_MAX_FILES ||
           error_set(&testimony->ending, ERROR_REFUSED, "made more than %d files",
                     BUBBLEWRAP_MAX_FILES);
}

// The limits that the kernel does not hold by itself.
static bool patrol(const struct keeper *keeper) {
    if (!keeper->launch->confinement || !is_sandbox_ready(keeper)) {
        return true;
    }
    if (!keeper_check_memory(keeper->testimony, keeper->launch->confinement->limits,
                             keeper->program)) {
        return false;
    }
    char path[64];
    struct statfs room;
    snprintf(path, sizeof path, "/proc/%d/root/tmp", census_first_child(keeper->program));
    return statfs(path, &room) != 0 || keeper_check_files(keeper->testimony, &room);
}

// Returns when Fray has let go, or the program has exited or broken a limit.
static void await_end(const struct keeper *keeper) {
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    struct pollfd watches[] = {{KEEPER_LIFELINE, POLLIN, 0},
                               {signalfd(-1, &children, 0), POLLIN, 0}};
    for (bool going = true; going;) {
        siginfo_t ended = {0};
        struct signalfd_siginfo ignored;
        waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
        if (ended.si_pid > 0) {
            going = ended.si_pid != keeper->program && waitpid(ended.si_pid, NULL, 0); // An orphan.
        } else if (poll(watches, 2, keeper->launch->confinement ? KEEPER_PATROL_MS : -1) > 0) {
            going = !watches[0].revents && read(watches[1].fd, &ignored, sizeof ignored) > 0;
        } else {
            going = patrol(keeper);
        }
    }
}

// Only its parent can reap a process, so none of these ids can have been given to another. Each
// death hands the keeper the next generation.
static bool kill_orphans(pid_t program) {
    struct kernel_file file;
    const char *list = kernel_file_read(&file, "/proc/thread-self/children");
    bool found = false;
    for (pid_t child = kernel_file_next_id(&list); child; child = kernel_file_next_id(&list)) {
        if (child != program) {
            kill(child, SIGKILL);
            waitpid(child, NULL, 0);
            found = true;
        }
    }
    return found;
}

// Returns the program's exit status, or 128 plus its signal. It is left unreaped, to keep its id.
static int kill_all(const struct keeper *keeper) {
    siginfo_t ended = {0};
    cgroup_kill(keeper->cgroup);
    kill(-keeper->program, SIGKILL);
    kill(keeper->program, SIGKILL);
    waitid(P_PID, (id_t)keeper->program, &ended, WEXITED | WNOWAIT);
    while (kill_orphans(keeper->program)) {
    }
    return ended.si_code == CLD_EXITED ? ended.si_status : SIGNALLED + ended.si_status;
}

int64_t keeper_count_oom_kills(void) {
    struct kernel_file file;
    return kernel_file_number(kernel_file_read(&file, "/proc/vmstat"), "oom_kill ");
}

void keeper_tell_status(struct testimony *testimony, int status, bool machine_was_full) {
    struct error *ending = &testimony->ending;
    if (status == SIGNALLED + SIGKILL && machine_was_full) {
        error_set(ending, ERROR_SYSTEM, "the machine ran out of memory");
    } else if (status > SIGNALLED && status <= SIGNALLED + SIGRTMAX) {
        error_set(ending, ERROR_REFUSED, "crashed: %s", strsignal(status - SIGNALLED));
    } else {
        error_set(ending, ERROR_REFUSED, "exited with status %d", status);
        testimony->succeeded = status == 0;
    }
}

// An unconfined program has no limit to keep to, so it may be the one that filled the machine.
static void testify(const struct keeper *keeper, int status) {
    struct error *ending = &keeper->testimony->ending;
    bool confined = keeper->launch->confinement;
    if (confined && !is_sandbox_ready(keeper)) {
        error_set(ending, ERROR_SYSTEM, "the sandbox could not be set up; `fray doctor` says why");
    } else if (confined && cgroup_ran_out_of_memory(keeper->cgroup)) {
        keeper_blame_memory(keeper->testimony, keeper->launch->confinement->limits);
    } else {
        keeper_tell_status(keeper->testimony, status,
                           confined && keeper_count_oom_kills() > keeper->oom_kills);
    }
}

// The two numbers stay taken, so that no file which is opened later is mistaken for the output.
void keeper_await_leave(void) {
    dup2(STDIN_FILENO, STDOUT_FILENO);
    dup2(STDIN_FILENO, STDERR_FILENO);
    while (poll(&(struct pollfd){KEEPER_LIFELINE, POLLIN, 0}, 1, -1) < 0 && errno == EINTR) {
    }
}

// It has a name and a session of its own, and hears no signal, so that it outlives whatever ends
// Fray.
_Noreturn void keeper_become(const struct launch *launch, struct keeper_channels channels,
                             const struct cgroup *cgroup, struct testimony *testimony) {
    struct keeper keeper = {launch, cgroup, testimony, .ready = -1};
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    // Only its children's deaths wake it, so that nothing can keep it from its patrol.
    sigaction(SIGCHLD, &(struct sigaction){.sa_flags = SA_NOCLDSTOP}, NULL);
    setsid();
    prctl(PR_SET_NAME, "keeper");
    bool arranged = arrange_descriptors(launch, channels);
    if (arranged && launch_is_contained(launch)) {
        keeper_keep_container(launch, testimony);
    }
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (!arranged || !start_program(&keeper)) {
        error_system(&testimony->ending, "cannot start a process");
        cgroup_remove(cgroup);
        _exit(0);
    }
    close(PROCESS_SOCKET);
    close(PROCESS_ANSWERS);
    keeper.oom_kills = launch->confinement ? keeper_count_oom_kills() : 0;
    await_end(&keeper);

    int status = kill_all(&keeper);
    if (testimony->ending.code == ERROR_NONE) {
        testify(&keeper, status);
    }
    keeper_await_leave();
    waitpid(keeper.program, NULL, 0);
    cgroup_remove(cgroup);
    _exit(0);
}
