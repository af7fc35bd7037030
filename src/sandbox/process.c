#include "sandbox/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/disk.h"

enum {
    LIFELINE = PROCESS_SOCKET + 1,
    CANNOT_RUN = 127,
    SIGNALLED = 128
};

// The two ends of each.
struct channels {
    int socket[2], output[2], lifeline[2];
};

enum {
    OURS,
    THEIRS
};

_Noreturn static void run_program(const struct launch *launch) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(LIFELINE);
    if (!launch->folder || chdir(launch->folder) == 0) {
        execve(launch->arguments[0], (char *const *)launch->arguments,
               (char *const *)launch->environment);
    }
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", launch->arguments[0], strerror(errno));
    _exit(CANNOT_RUN);
}

// Only its parent can reap a process, so none of these ids can have been given to another.
static void kill_children(void) {
    char list[4096] = {0};
    int descriptor = open("/proc/thread-self/children", O_RDONLY);
    if (descriptor >= 0 && read(descriptor, list, sizeof list - 1) > 0) {
        char *end;
        for (long child = strtol(list, &end, 10); *end == ' '; child = strtol(end + 1, &end, 10)) {
            kill((pid_t)child, SIGKILL);
        }
    }
    close(descriptor);
}

// Returns when Fray has let go, or the program has exited. It is left unreaped, to keep its id.
static void await_end(pid_t program) {
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    struct pollfd watches[] = {{LIFELINE, POLLIN, 0}, {signalfd(-1, &children, 0), POLLIN, 0}};
    for (;;) {
        siginfo_t ended = {0};
        waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
        if (ended.si_pid == program) {
            return;
        }
        struct signalfd_siginfo ignored;
        if (ended.si_pid > 0) {
            waitpid(ended.si_pid, NULL, 0); // An orphan.
        } else if (poll(watches, 2, -1) > 0 &&
                   (watches[0].revents || read(watches[1].fd, &ignored, sizeof ignored) < 0)) {
            return;
        }
    }
}

// Leaves only the descriptors that the program needs, at their numbers, and the lifeline.
static void arrange_descriptors(const struct channels *channels) {
    int wanted[] = {open("/dev/null", O_RDONLY), channels->output[THEIRS], channels->output[THEIRS],
                    channels->socket[THEIRS], channels->lifeline[THEIRS]};
    for (int i = 0; i <= LIFELINE; i++) {
        wanted[i] = fcntl(wanted[i], F_DUPFD, LIFELINE + 1);
    }
    for (int i = 0; i <= LIFELINE; i++) {
        dup2(wanted[i], i);
    }
    closefrom(LIFELINE + 1);
}

// It has a session of its own and hears no signal, so that it outlives whatever ends Fray.
_Noreturn static void keep(const struct launch *launch, const struct channels *channels) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    arrange_descriptors(channels);
    pid_t program = fork();
    if (program == 0) {
        run_program(launch);
    }
    if (program < 0) {
        dprintf(STDERR_FILENO, "cannot start a process: %s\n", strerror(errno));
        _exit(CANNOT_RUN);
    }
    close(PROCESS_SOCKET);
    await_end(program);

    int status = 0;
    kill(-program, SIGKILL);
    kill(program, SIGKILL);
    waitpid(program, &status, 0);
    do {
        kill_children(); // Each death hands the keeper the next generation.
    } while (wait(NULL) > 0);
    _exit(WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status));
}

static void close_ends(const struct channels *channels, int side) {
    close(channels->socket[side]);
    close(channels->output[side]);
    close(channels->lifeline[side]);
}

bool process_start(struct process *process, const struct launch *launch, struct error *error) {
    if (launch->confinement) {
        return error_set(error, ERROR_SYSTEM, "this build has no sandbox");
    }
    struct channels channels = {{-1, -1}, {-1, -1}, {-1, -1}};
    pid_t keeper = -1;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channels.socket) == 0 &&
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channels.lifeline) == 0 &&
        pipe2(channels.output, O_CLOEXEC) == 0) {
        keeper = fork();
    }
    if (keeper == 0) {
        keep(launch, &channels);
    }
    if (keeper < 0) {
        error_system(error, "cannot start a process");
        close_ends(&channels, OURS);
    } else {
        *process = (struct process){keeper, channels.socket[OURS], channels.output[OURS],
                                    channels.lifeline[OURS]};
        fcntl(process->socket, F_SETFL, O_NONBLOCK);
        fcntl(process->output, F_SETFL, O_NONBLOCK);
    }
    close_ends(&channels, THEIRS);
    return keeper > 0;
}

bool process_stop(struct process *process, struct error *ending) {
    int status = 0;
    close(process->lifeline);
    kill(process->keeper, SIGCONT); // The program is not confined, and may have stopped it.
    waitpid(process->keeper, &status, 0);
    close(process->socket);
    close(process->output);
    process->keeper = 0;
    status = WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
    if (status > SIGNALLED && status <= SIGNALLED + 64) {
        return error_set(ending, ERROR_REFUSED, "crashed: %s", strsignal(status - SIGNALLED));
    }
    error_set(ending, ERROR_REFUSED, "exited with status %d", status);
    return status == 0;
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
