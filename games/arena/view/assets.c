// All that is loaded before a level begins, so that no first shot is late.
#include <stdio.h>

#include "arena.h"

// clang-format off
static const char *const MODELS[] = {
    "robot", "grenade", "rocket", "plasma_bolt", "scrap1", "scrap2", "scrap3", "casing", "flash",
    "fireball", "health_small", "health", "health_large", "health_mega", "armor_shard", "armor",
    "armor_heavy", "power", NULL,
};

static const char *const SOUNDS[] = {
    "blast", "sizzle", "bounce", "ricochet", "hit", "frag", "pain", "death", "jump", "land",
    "step1", "step2", "splash", "burn", "switch", "empty", "health", "mega", "armor", "ammo",
    "weapon", "power", "item_return", "teleport", "pad", "door_start", "door_stop", "button",
    "beep", "go", "horn", NULL,
};
// clang-format on

static const char *const ICONS[] = {"health", "armor", "power", "skull", NULL};

static void precache(fray_context *fray, const char *name) {
    if (name[0]) {
        fray_precache(fray, &(fray_precaching){.name = name});
    }
}

static void precache_each(fray_context *fray, const char *prefix, const char *const *names,
                          const char *suffix) {
    for (char path[64]; *names; names++) {
        snprintf(path, sizeof path, "%s%s%s", prefix, *names, suffix);
        precache(fray, path);
    }
}

void assets_precache(fray_context *fray) {
    precache_each(fray, "models/", MODELS, ".obj");
    precache_each(fray, "sounds/", SOUNDS, ".wav");
    precache_each(fray, "icons/", ICONS, ".png");
    for (enum weapon weapon = WEAPON_MELEE; weapon < WEAPON_END; weapon++) {
        struct gun gun = gun_of(fray, weapon);
        const char *const name[] = {weapon_name(weapon), NULL};
        precache(fray, gun.model);
        precache(fray, gun.sound);
        precache_each(fray, "icons/", name, ".png");
        if (weapon != WEAPON_MELEE) {
            precache_each(fray, "models/ammo_", name, ".obj");
        }
    }
}
