#include "server/throttle.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/secret.h"

enum {
    THROTTLE_SLOTS = 1 << 14, // Addresses that fall in one slot share its allowance.
    IPV6_NETWORK_SIZE = 8,    // One machine may use every address of a /64.
};

// A classroom shares one address, so these are generous.
static const struct {
    int burst, each_second;
} ALLOWANCES[COST_COUNT] = {
    [COST_REQUEST] = {5000, 1000},
    [COST_WORK] = {200, 20},
    [COST_WRONG_TOKEN] = {100, 5},
};

struct throttle {
    uint64_t salt;                               // So that nobody can choose whose slot to share.
    int64_t full_at[THROTTLE_SLOTS][COST_COUNT]; // When each allowance will be whole again.
    bool knows_admin[THROTTLE_SLOTS];
};

struct throttle *throttle_open(void) {
    struct throttle *throttle = memory_zeroed(sizeof *throttle);
    char secret[SECRET_SIZE + 1];
    secret_make(secret, SECRET_SIZE);
    throttle->salt = hash_bytes(secret, SECRET_SIZE);
    return throttle;
}

void throttle_close(struct throttle *throttle) {
    free(throttle);
}

static uint64_t hash_address(uint64_t salt, const char *address) {
    struct in6_addr wide;
    return inet_pton(AF_INET6, address, &wide) == 1 && !IN6_IS_ADDR_V4MAPPED(&wide)
               ? hash_more(salt, &wide, IPV6_NETWORK_SIZE)
               : hash_more(salt, address, strlen(address));
}

static size_t slot_of(const struct throttle *throttle, const char *address) {
    return hash_address(throttle->salt, address) % THROTTLE_SLOTS;
}

int64_t allowance_take(int64_t *whole_at, int burst, int64_t interval, int64_t now) {
    int64_t later = (*whole_at > now ? *whole_at : now) + interval;
    int64_t wait = later - now - burst * interval;
    *whole_at = wait > 0 ? *whole_at : later;
    return wait > 0 ? wait : 0;
}

static bool take(int64_t *whole_at, enum cost cost, int64_t now) {
    return allowance_take(whole_at, ALLOWANCES[cost].burst,
                          CLOCK_SECOND / ALLOWANCES[cost].each_second, now) == 0;
}

bool throttle_admit(struct throttle *throttle, const char *address, enum cost cost, int64_t now) {
    return take(&throttle->full_at[slot_of(throttle, address)][cost], cost, now);
}

bool throttle_is_spent(const struct throttle *throttle, const char *address, enum cost cost,
                       int64_t now) {
    return !take(&(int64_t){throttle->full_at[slot_of(throttle, address)][cost]}, cost, now);
}

bool throttle_knows_admin(const struct throttle *throttle, const char *address) {
    return throttle->knows_admin[slot_of(throttle, address)];
}

void throttle_note_admin(struct throttle *throttle, const char *address) {
    throttle->knows_admin[slot_of(throttle, address)] = true;
}
