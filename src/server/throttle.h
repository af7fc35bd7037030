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

// Whether the admin has been at an address. Only then is that token looked at in a spate of wrong
// ones, as it may have been chosen by hand, and so be within a guesser's reach.
bool throttle_knows_admin(const struct throttle *throttle, const char *address);
void throttle_note_admin(struct throttle *throttle, const char *address);
bool throttle_is_spent(const struct throttle *throttle, const char *address, enum cost cost,
                       int64_t now);

// An allowance of `burst`, which regains one in each `interval`, is only the time at which it will
// be whole again. This takes one and returns 0, or else returns how long there is to wait.
int64_t allowance_take(int64_t *whole_at, int burst, int64_t interval, int64_t now);
