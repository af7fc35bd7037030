// The moments at which scripts have their say. hooks.c says what each means, and each detail.
//
// After any of them, and after spawning, using or removing an entity, everything may have changed.
// A pointer is still good to read, but its entity may be gone: see is_gone in arena.h.
#pragma once

#include "bout/bout.h"
#include "combat/figures.h"

// Their places in HOOKS, each with the struct of its details.
enum hook {
    HOOK_DAMAGE, // hit
    HOOK_DAMAGED,
    HOOK_PAIN,
    HOOK_DIE,
    HOOK_FIRE,   // firing
    HOOK_LAUNCH, // launching
    HOOK_IMPACT, // impact
    HOOK_PICKUP, // handover
    HOOK_PICKED_UP,
    HOOK_DROP,
    HOOK_ACTIVATE, // activation
    HOOK_JOIN,     // A pointer to the player.
    HOOK_LEAVE,
    HOOK_RESPAWN,
    HOOK_SPAWN_POINT, // entrance
    HOOK_FRAG,        // frag
    HOOK_STAGE,       // An enum stage.
    HOOK_FINISH,      // finale
};

struct firing {
    fray_entity *player;
    struct gun gun;
};

struct launching {
    fray_entity *projectile, *player;
    enum weapon weapon;
};

struct impact {
    fray_entity *projectile, *player, *other;
    fray_vector point, normal;
    struct gun gun;
};

struct handover {
    fray_entity *item, *player;
};

struct activation {
    fray_entity *player;
    const char *class_name;
    double seconds;
};

struct entrance {
    fray_entity *player, *point;
    fray_vector origin, angles;
};

struct frag {
    fray_entity *attacker, *target, *scorer;
    int32_t cause, points, team_points;
};

struct finale {
    enum ending ending;
    const char *reason;
};

extern const fray_hook HOOKS[];
