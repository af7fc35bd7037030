// What a mapper places, other than items and spawn points. docs/arena-mapping.md describes it all.
#pragma once

#include <fray/fray.h>

#include "saved.h"

struct hit;

// Whose meaning a key or a flag has, where the two differ.
enum dialect {
    DIALECT_QUAKE,
    DIALECT_QUAKE_3,
};

// A mapper's keys. A text that it has left out is NULL.
struct keys {
    const char *target, *killtarget, *message;
    union {
        const char *map;
        const char *status; // Of a player or the world, which are no exits: its line on the HUD.
    };
    double speed, wait, random, delay, dmg;
    double lip, height, phase, t_width, t_length;
    int32_t spawnflags, count;
};

enum journey {
    JOURNEY_RESTING,
    JOURNEY_LEAVING,
    JOURNEY_AWAY,
    JOURNEY_RETURNING,
};

// A door, a trigger, a relay or the like.
struct fixture {
    fray_vector rest, away; // A mover's origins. A pad's apex is `away` too.
    fray_vector corner;     // A secret door's origin half way.
    fray_vector facing;     // The way that a player must look to trip it, or zero.
    fray_handle activator;  // Who set it off.
    fray_handle other;      // A sensor's mover, or a train's corner.
    uint64_t seats;         // Those whom it has hurt lately.
    uint32_t ready_tick;    // It can be set off again.
    uint32_t quiet_until;   // It can crush, sound or speak again.
    uint32_t open_until;    // A teleporter that must be used first shuts again.
    int32_t journey, full_health;
    saved_bool off;
    saved_bool is_cornering; // A secret door is on its way to the corner.
};

// What keeps targets that lead round in a circle from running away.
struct wiring {
    uint32_t tick, uses; // How many targets were used in that tick.
    uint32_t depth, errands;
    saved_bool installed, warned;
};

// Classes of other games and other modes, which stay among the level's objects.
extern const char *const UNUSED_CLASSES[];

// Of the current level. House bots may ask too.
enum dialect map_dialect(const fray_context *fray);

// With the map's own `gravity`. It is above 0, so that every arc ends. House bots may ask too.
double map_gravity(const fray_context *fray);

// Whether one of the level's objects is meant for this match. House bots may ask too.
bool map_takes_part(fray_context *fray, const fray_level_object *object);

// The game's `prepare` and `populated`.
bool map_admit(fray_context *fray, void *state, fray_entity *entity);
void map_install(fray_context *fray, void *state);

// The game's `use`: by a target, by a shot, or by a player at a door, a lift, a button, a trigger
// or a pad. Here and below, the activator may be NULL.
void map_use(fray_context *fray, void *state, fray_entity *entity, fray_entity *activator);

// After an entity's `delay`: shows its `message`, removes its `killtarget` and uses its `target`.
void map_fire_targets(fray_context *fray, fray_entity *entity, fray_entity *activator);

struct arrival {
    fray_vector origin, angles, velocity;
};

// Sends a player there, and kills whoever is in its way. The teleporter may be NULL.
void map_teleport(fray_context *fray, fray_entity *player, fray_entity *teleporter,
                  struct arrival arrival);

// Something other than a player has lost all its health.
void map_break(fray_context *fray, const struct hit *hit);
