// The throttle: how often each address may ask. Its memory is fixed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Each has an allowance of its own.
enum cost {
    COST_REQUEST,
    COST_WORK, // A request that stores something, or starts a process.
    COST_WRONG_TOKEN,
    COST_COUNT,
};

struct throttle *throttle_open(void);
void throttle_close(struct throttle *throttle);

// Takes one from the address's allowance, unless it is spent. `now` is as from clock_now.
bool throttle_admit(struct throttle *throttle, const char *address, enum cost cost, int64_t now);
