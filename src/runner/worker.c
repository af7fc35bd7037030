#include "runner/worker.h"

#include <signal.h>
#include <stdio_ext.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/shortage.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

pid_t worker_fork(struct watch *watch, struct error *error) {
    pid_t parent = getpid();
    *watch = (struct watch){0};
    pid_t id = fork();
    if (id < 0) {
        error_system(error, "cannot start a worker");
    } else if (id == 0) {
        __fpurge(stdout); // A native game that calls exit() would print it all a second time.
        shortage_set_farewell(NULL);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) {
            _exit(0);
        }
    }
    return id;
}

void worker_exit(void) {
#ifdef __SANITIZE_ADDRESS__
    __lsan_do_leak_check(); // _exit would skip it.
#endif
    _exit(0);
}

static bool is_from_outside(int signal_number) {
    return signal_number == SIGKILL || signal_number == SIGTERM || signal_number == SIGINT ||
           signal_number == SIGHUP;
}

void worker_report_loss(const struct watch *watch, int status, int seat_count, int team_count,
                        struct result *result) {
    bool overran = watch->call && watch->elapsed_ms >= WATCHDOG_KILL_MS;
    bool starved = WIFEXITED(status) && WEXITSTATUS(status) == SHORTAGE_STATUS;
    bool host_failed =
        starved || (!overran && WIFSIGNALED(status) && is_from_outside(WTERMSIG(status)));
    struct error reason;
    if (starved) {
        error_set(&reason, ERROR_SYSTEM, "the match's process ended, as memory ran out");
    } else if (overran) {
        error_set(&reason, ERROR_GAME, "the game ran for over %d ms without returning",
                  WATCHDOG_LIMIT_MS);
    } else if (WIFSIGNALED(status)) {
        error_set(&reason, ERROR_GAME, "the match's process %s: %s",
                  host_failed ? "was stopped from outside" : "died", strsignal(WTERMSIG(status)));
    } else {
        error_set(&reason, ERROR_GAME, "the match's process exited with status %d",
                  WEXITSTATUS(status));
    }
    if (watch->call && !host_failed) { // The name is a constant, and so has the same address here.
        error_prefix(&reason, "in %s, at tick %u: ", watch->call, watch->tick);
    }
    result_of_abort(result, seat_count, team_count, watch->tick, reason.message);
    result->host_failed = host_failed;
}
