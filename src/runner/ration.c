#include "runner/ration.h"

#include <stdbool.h>

// One to play, and one to spare: with none, the next late command would halt its player.
enum {
    RESTING_DEPTH = 2
};

static int ticks_in(int milliseconds, int tick_rate) {
    return milliseconds * tick_rate / 1000;
}

int ration_capacity(int tick_rate) {
    return RESTING_DEPTH + ticks_in(RATION_MAX_QUEUE_MS, tick_rate);
}

static void review(struct ration *ration, int waiting, int tick_rate) {
    ration->fewest = ration->ticks == 0 || waiting < ration->fewest ? waiting : ration->fewest;
    if (++ration->ticks >= ticks_in(RATION_REVIEW_MS, tick_rate)) {
        ration->surplus = ration->fewest - RESTING_DEPTH;
        ration->ticks = 0;
    }
}

// A surplus that the match will not take is for time that has passed without it, or never was.
struct helping ration_serve(struct ration *ration, int waiting, uint32_t allowance, int tick_rate) {
    review(ration, waiting, tick_rate);
    bool has_surplus = ration->surplus > 0 && waiting > RESTING_DEPTH;
    bool is_deep = waiting > RESTING_DEPTH + ticks_in(RATION_MAX_DEPTH_MS, tick_rate);
    if (allowance > 1 && (has_surplus || is_deep)) {
        ration->surplus -= has_surplus;
        return (struct helping){.played = 2};
    }
    int spare = waiting - RESTING_DEPTH;
    int dropped = !has_surplus ? 0 : (ration->surplus < spare ? ration->surplus : spare);
    ration->surplus = 0;
    return (struct helping){dropped, .played = waiting > 0};
}
