// How far a long run of matches has got, on standard error: one line that is rewritten on a
// terminal, and elsewhere a new line now and then.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct progress {
    uint64_t total;
    uint64_t done; // The caller counts.
    bool terminal, on_screen;
    int64_t began_at, shown_at;
    uint64_t shown_tenths;
};

void progress_begin(struct progress *progress, uint64_t total);

// Call it often: it decides when to show anything.
void progress_show(struct progress *progress);

// Makes way for a message.
void progress_clear(struct progress *progress);

void progress_end(struct progress *progress);
