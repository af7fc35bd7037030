// What a player carries, and how supplies add to it.
#pragma once

#include "combat/figures.h"

enum {
    FULL_HEALTH = 100 // Health and armour above this wear off.
};

struct kit {
    int32_t armor;
    int32_t weapon;  // In its hands; or of a projectile, the one that fired it.
    int32_t weapons; // As weapon_bit.
    int32_t ammo[WEAPON_END];
    double power; // Seconds left.
};

// Takes all away, and gives what a player starts with.
void kit_renew(fray_context *fray, fray_entity *player);

// Whether a supply has anything that the player lacks.
bool kit_wants(fray_context *fray, const fray_entity *player, const struct supply *supply);
void kit_take(fray_context *fray, fray_entity *player, const struct supply *supply);

// Whether it has the weapon, and a shot for it.
bool kit_can_fire(const struct kit *kit, const struct gun *gun);
enum weapon kit_best_weapon(fray_context *fray, const struct kit *kit);

// Once a tick.
void kit_wear(fray_context *fray, fray_entity *player);
