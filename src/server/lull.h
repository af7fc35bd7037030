// The lull: while real-time inputs come thick and fast, the server takes them in batches.
//
// Waking for each would cost more than all that is done with it. So the loop, when it has nothing
// to do, waits for a worker alone, or for LULL_MS at most. A snapshot is never delayed, and no lull
// is kept while anybody takes turns.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    LULL_MS = 5,
    LULL_WINDOW_MS = 100,
    LULL_LEAST_INPUTS = 100, // In a window.
};

// A zeroed one is not kept.
struct lull {
    uint64_t window_began_ms;
    uint32_t inputs, turns; // In this window.
    bool was_thick;         // Of the one before.
};

// Counts an action: an input of real time, or else a turn that somebody waits for.
void lull_count(struct lull *lull, bool is_input, uint64_t now_ms);
bool lull_is_kept(const struct lull *lull, uint64_t now_ms);
