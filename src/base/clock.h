// The wall clock, for those outside a match.
#pragma once

#include <stdint.h>
#include <time.h>

#define CLOCK_NEVER INT64_MAX
#define CLOCK_MILLISECOND INT64_C(1000000)
#define CLOCK_SECOND (1000 * CLOCK_MILLISECOND)

// Nanoseconds since some moment in the past. It never jumps.
static inline int64_t clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * CLOCK_SECOND + now.tv_nsec;
}

// The nanoseconds for which this thread has run. It takes a system call.
static inline int64_t clock_processor(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * CLOCK_SECOND + now.tv_nsec;
}

// Milliseconds since 1970, for dates. It may jump.
static inline int64_t clock_epoch_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * 1000 + now.tv_nsec / CLOCK_MILLISECOND;
}

// The time left until a deadline, as poll() takes it: rounded up, and -1 for never.
static inline int clock_milliseconds_until(int64_t deadline) {
    if (deadline == CLOCK_NEVER) {
        return -1;
    }
    int64_t left = deadline - clock_now();
    return left > 0 ? (int)((left + CLOCK_MILLISECOND - 1) / CLOCK_MILLISECOND) : 0;
}
