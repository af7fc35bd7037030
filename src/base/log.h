// Where prints go: a game's, and its players'.
#pragma once

#include <stddef.h>

#include "base/error.h"

enum {
    LOG_GAME_SEAT = 0,            // The seat of what the game itself prints.
    LOG_SCRIPT_SEAT = -1,         // What scripts print, and their warnings, count as that too.
    LOG_MAX_TICK_SIZE = 16 << 10, // What one seat may print in a tick; the rest is dropped.
    LOG_MAX_MATCH_SIZE = 4 << 20, // And in a match.
};

// A zeroed log discards everything.
struct log {
    void (*write)(void *data, int seat, const char *text, size_t size);
    void *data;
};

// The text is a piece of a stream: it may end in the middle of a line.
static inline void log_write(const struct log *log, int seat, const char *text, size_t size) {
    if (log->write) {
        log->write(log->data, seat, text, size);
    }
}

// One line for an operator, in one write.
void log_tell(const struct log *log, const char *format, va_list list) VPRINTF_LIKE(2);
