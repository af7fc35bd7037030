// Damage. All of it goes through damage_deal.
#pragma once

#include "combat/figures.h"

// A weapon's number is its cause too.
enum cause {
    CAUSE_UNKNOWN, // A script's doing.
    CAUSE_TELEFRAG = WEAPON_END,
    CAUSE_CRUSH,
    CAUSE_LANDING,
    CAUSE_VOID,
    CAUSE_LAVA,
    CAUSE_SLIME,
    CAUSE_DROWNING,
    CAUSE_HURT, // A trigger of the map's.
    CAUSE_SUICIDE,
    CAUSE_END,
};

// More than anybody survives.
#define DAMAGE_FATAL 100000.0

struct hit {
    fray_entity *target;
    fray_entity *attacker;  // Who is to blame, or NULL. Only by a script is it no player.
    fray_entity *inflictor; // The projectile, the door or the trigger, or NULL.
    enum cause cause;
    double damage;
    double knockback;      // The speed that each point of damage gives.
    fray_vector point;     // Where it struck, or where its blast was.
    fray_vector direction; // Of the knockback: a length of 1, or zero.

    // damage_deal writes these two.
    int taken, absorbed; // By health; by armour.
};

static inline bool cause_is_weapon(enum cause cause) {
    return cause > CAUSE_UNKNOWN && cause < CAUSE_TELEFRAG;
}

const char *cause_name(enum cause cause);

// A direct hit, with the gun's figures.
struct hit hit_by_gun(const struct gun *gun, fray_entity *attacker, fray_entity *target,
                      fray_vector point, fray_vector direction);

// Whether it is a living player, or something of the map's that can be shot.
bool damage_can_reach(const fray_entity *entity);

// Immunity, multipliers, knockback, armour; then pain or death. Returns what went to health.
int damage_deal(fray_context *fray, struct hit hit);

// Takes all of a player's health, which nothing can prevent.
void damage_kill(fray_context *fray, struct hit hit);

// Calls a hook whose details are a hit, unless its target has gone. Returns whether to go on.
bool damage_announce(fray_context *fray, int hook, struct hit *hit);
