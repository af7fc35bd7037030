// The figures of weapons, items and players, as the files in actors/ give them. Each struct follows
// the type of its name in messages.c, which says what the members mean.
#pragma once

#include <fray/fray.h>

#include "saved.h"

enum weapon {
    WEAPON_NONE,
    WEAPON_MELEE,
    WEAPON_MACHINE_GUN,
    WEAPON_SHOTGUN,
    WEAPON_GRENADES,
    WEAPON_ROCKETS,
    WEAPON_LIGHTNING,
    WEAPON_RAIL,
    WEAPON_PLASMA,
    WEAPON_END,
};

struct gun {
    enum weapon weapon;
    const char *title, *model, *sound, *pickup;
    int rank;
    double delay;
    int ammo_limit;
    double damage, knockback;
    int pellets;
    double spread, range;
    saved_bool pierces;
    const char *projectile;
    double speed, lift, fuse, splash_damage, splash_radius;
};

// What an item gives, or what a player starts with.
struct supply {
    const char *title, *sound;
    int health, health_limit, armor, armor_limit;
    uint32_t weapons; // As weapon_bit.
    int ammo[WEAPON_END];
    double power, respawn, wait;
    saved_bool landmark, cornered;
};

struct body {
    double armor_share, self_damage, power_damage, shield;
};

extern const char *const TRAITS[];

// Whether it gives nothing, as a script's flag or key does.
bool supply_is_empty(const struct supply *supply);

// Also the name of its actor.
const char *weapon_name(enum weapon weapon);

static inline uint32_t weapon_bit(enum weapon weapon) {
    return 1U << weapon;
}

// Whether a name is that of an actor which extends this class. House bots may ask too.
bool is_actor_of(fray_context *fray, const char *name, const char *ancestor);

// Whether a class is this one or extends it. It knows those that scripts define, but a name that is
// no class's is a mistake.
bool class_extends(fray_context *fray, const char *name, const char *ancestor);

// In `init`: a gun that names the wrong class is a mistake now, and not amid a fight.
void figures_check(fray_context *fray);

// House bots may ask too. `traits` are an entity's or an actor's.
struct gun gun_of(fray_context *fray, enum weapon weapon);
struct supply supply_of(const fray_value *traits);
struct body body_of(fray_context *fray, const fray_entity *player);
