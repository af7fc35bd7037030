// A shortage: the system refuses memory. That ends the process, be it Fray's request or a
// library's, as carrying on could give another result, and blame a file or a game for it.
#pragma once

#include <stdbool.h>

enum {
    SHORTAGE_STATUS = 71 // The exit status, from which a parent can tell.
};

_Noreturn void shortage_end(void);

static inline void shortage_check(bool is_refused) {
    if (is_refused) {
        shortage_end();
    }
}

// For a process that has no parent to speak for it: ends it instead, and must not allocate. NULL
// takes that back.
void shortage_set_farewell(void (*farewell)(void));

// Gives Jansson the heap of memory.h. Refused, it would drop a member or call sound JSON broken.
void shortage_cover_json(void);
