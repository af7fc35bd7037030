// What a mapper places, other than items and spawn points.
#pragma once

#include <fray/fray.h>

struct hit;

// Whose meaning a key or a flag has, where the two differ.
enum dialect {
    DIALECT_QUAKE,
    DIALECT_QUAKE_3,
};

// A mapper's keys.
struct keys {
    int32_t spawnflags;
    double speed, wait, lip, height;
};

enum journey {
    JOURNEY_RESTING,
    JOURNEY_LEAVING,
    JOURNEY_AWAY,
    JOURNEY_RETURNING,
};

// A door or a lift goes from rest to away and back. Its sensor sends it.
struct mover {
    fray_vector rest, away;
    enum journey journey;
    fray_handle mover; // A sensor's.
};

// Of the current level. House bots may ask too.
enum dialect map_dialect(const fray_context *fray);

// Sets off all that an entity's `target` names.
void map_fire_targets(fray_context *fray, fray_entity *entity, fray_entity *activator);

// Something other than a player has lost all its health.
void map_break(fray_context *fray, const struct hit *hit);

fray_think door_spawn, lift_spawn, rotor_spawn, mover_arrive, mover_return;
fray_touch mover_give_way, sensor_touch;
