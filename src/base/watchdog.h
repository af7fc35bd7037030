// The watchdog: stops a call into a game that does not return.
//
// One CPU timer runs for the whole process, so a call costs no system call and no instruction hook.
// It is the engine's only global, as a signal handler can reach nothing else. An overrun aborts a
// match and never decides one, which keeps matches pure.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

enum {
    WATCHDOG_BEAT_MS = 50,
    WATCHDOG_LIMIT_MS = 1000, // A game's call is asked to stop.
    WATCHDOG_GRACE_MS = 200,  // So much later, it is left by force, if it can be.
    WATCHDOG_KILL_MS = 1500,  // The process is killed, if it is a worker.
    WATCHDOG_STACK = 4 << 20, // Lua's deepest recursion must fit, under the sanitizers too.
};

// The call in progress. A worker keeps this in memory that its parent can read after a crash.
struct watch {
    const char *volatile call; // A string constant; NULL between calls.
    volatile uint32_t tick;
    volatile int elapsed_ms;
};

// How to stop a call, and when.
struct watchdog_guard {
    // Runs in the signal handler, when the call has overrun. With `force`, it should not return.
    void (*interrupt)(void *data, bool force);
    void *data;
    int limit_ms;
};

// Starts the timer, which a forked process must do again. `shared` is a worker's watch, or NULL.
bool watchdog_start(struct watch *shared, struct error *error);

// Stops the timer, in a process that will call no game.
void watchdog_stop(void);

void watchdog_enter(const char *call, uint32_t tick);
void watchdog_leave(void);

// For the engine's own long work within a call, such as reading a level: the time between these
// two is not counted. The second takes what the first returned.
const char *watchdog_pause(void);
void watchdog_resume(const char *call);

// The nanoseconds that all pauses have lasted.
int64_t watchdog_paused_time(void);

// Each replaces something of the call in progress, and returns what is to be put back: how to stop
// it, which may be NULL; and how long it has run, for a call within it that has a limit of its own.
const struct watchdog_guard *watchdog_exchange_guard(const struct watchdog_guard *guard);
int watchdog_exchange_elapsed(int elapsed_ms);
