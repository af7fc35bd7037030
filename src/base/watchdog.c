#include "base/watchdog.h"

#include <signal.h>
#include <stddef.h>
#include <sys/resource.h>
#include <sys/time.h>

#include "base/clock.h"

static struct watch private_watch;
static struct watch *watch = &private_watch;
static const struct watchdog_guard *volatile current_guard;
static int64_t paused_time;

static void beat(int signal_number) {
    (void)signal_number;
    if (!watch->call) {
        return;
    }
    watch->elapsed_ms += WATCHDOG_BEAT_MS;
    if (watch->elapsed_ms >= WATCHDOG_KILL_MS && watch != &private_watch) {
        raise(SIGKILL);
    }
    const struct watchdog_guard *guard = current_guard;
    if (guard && watch->elapsed_ms >= guard->limit_ms) {
        guard->interrupt(guard->data, watch->elapsed_ms >= guard->limit_ms + WATCHDOG_GRACE_MS);
    }
}

static bool reserve_stack(struct error *error) {
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_cur >= WATCHDOG_STACK) {
        return true;
    }
    stack.rlim_cur = WATCHDOG_STACK;
    return setrlimit(RLIMIT_STACK, &stack) == 0 ||
           error_set(error, ERROR_SYSTEM, "games need %d MiB of stack; raise `ulimit -s`",
                     WATCHDOG_STACK >> 20);
}

bool watchdog_start(struct watch *shared, struct error *error) {
    watch = shared ? shared : &private_watch;

    // The handler may jump away, and must not leave its signal blocked.
    struct sigaction action = {.sa_handler = beat, .sa_flags = SA_RESTART | SA_NODEFER};
    struct timeval period = {.tv_usec = WATCHDOG_BEAT_MS * 1000L};
    struct itimerval timer = {.it_interval = period, .it_value = period};
    if (sigaction(SIGPROF, &action, NULL) != 0 || setitimer(ITIMER_PROF, &timer, NULL) != 0) {
        return error_system(error, "cannot start the watchdog's timer");
    }
    return reserve_stack(error);
}

void watchdog_stop(void) {
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
}

void watchdog_enter(const char *call, uint32_t tick) {
    watch->elapsed_ms = 0;
    watch->tick = tick;
    watch->call = call;
}

void watchdog_leave(void) {
    watch->call = NULL;
    current_guard = NULL;
}

const char *watchdog_pause(void) {
    const char *call = watch->call;
    watch->call = NULL;
    paused_time -= call ? clock_now() : 0;
    return call;
}

void watchdog_resume(const char *call) {
    paused_time += call ? clock_now() : 0;
    watch->call = call;
}

int64_t watchdog_paused_time(void) {
    return paused_time;
}

const struct watchdog_guard *watchdog_exchange_guard(const struct watchdog_guard *guard) {
    const struct watchdog_guard *former = current_guard;
    current_guard = guard;
    return former;
}

int watchdog_exchange_elapsed(int elapsed_ms) {
    int former = watch->elapsed_ms;
    watch->elapsed_ms = elapsed_ms;
    return former;
}
