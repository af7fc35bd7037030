// A ration: how many of a person's waiting commands go into a tick.
//
// Commands are made evenly and come in bunches. One a tick moves their player evenly again, and the
// queue grows by itself to the depth that the jitter needs. What it has beyond that is worked off.
#pragma once

#include <stdint.h>

enum {
    RATION_MAX_QUEUE_MS = 400, // The oldest beyond this is lost: no seat could make it up.
    RATION_MAX_DEPTH_MS = 100, // More than this is worked off at once.
    RATION_REVIEW_MS = 2000,   // So is what has been spare for this long.
};

// It starts zeroed.
struct ration {
    int ticks;   // Since the last review.
    int fewest;  // That were waiting in any of those.
    int surplus; // What the last review found too many, and is still there.
};

struct helping {
    int dropped, played; // In this order, from the oldest.
};

// Once a tick. `allowance` is how many the match would take.
struct helping ration_serve(struct ration *ration, int waiting, uint32_t allowance, int tick_rate);

int ration_capacity(int tick_rate);
