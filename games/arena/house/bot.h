// A house bot during one decision: what it has been told of itself, and what it means to do.
#pragma once

#include "arena.h"
#include "house/skill.h"

struct bot {
    fray_context *fray;
    struct house_memory *memory;
    const struct skill *skill;
    const fray_value *told; // The fields of its PlayerState.
    double now, interval;   // In seconds. The interval is until its next decision.

    fray_vector origin, eye, velocity;
    int health;
    struct kit kit;
    bool grounded;

    double yaw, pitch; // Its view, until it has turned.
    fray_vector way;   // Where it moves, with a length of up to 1.
    bool jump, crouch, fire;
};

static inline double bot_between(const struct bot *bot, double low, double high) {
    return low + fray_random_fraction(bot->fray) * (high - low);
}

static inline bool bot_chances(const struct bot *bot, double chance) {
    return fray_random_fraction(bot->fray) < chance;
}

// The share of a gap that closes until the next decision, if most of it does in so many seconds.
static inline double bot_easing(const struct bot *bot, double seconds) {
    return bot->interval / (bot->interval + seconds);
}

static inline fray_vector flattened(fray_vector vector) {
    return (fray_vector){vector.x, vector.y, 0};
}

static inline fray_vector left_of(fray_vector way) {
    return (fray_vector){-way.y, way.x, 0};
}
