// What a seat is told and what it answers. A record's fields are found by their places, which
// follow the declarations in messages.c.
#pragma once

#include <fray/fray.h>

extern const fray_type TYPES[];
extern const char *const PLAYER_STATE[];
extern const char *const PLAYER_ACTION[];

enum {
    STATE_ORIGIN,
    STATE_VELOCITY,
    STATE_HEALTH,
    STATE_YAW,
    STATE_PITCH,
    STATE_GROUNDED,
    STATE_WATER_LEVEL,
    STATE_SEAT,
    STATE_TEAM,
    STATE_FRAGS,
    STATE_ARMOR,
    STATE_POWER,
    STATE_WEAPON,
    STATE_RELOAD,
    STATE_WEAPONS,
    STATE_ENEMIES,
    STATE_ALLIES,
    STATE_PROJECTILES,
    STATE_ITEMS,
    STATE_LANDMARKS,
    STATE_SOUNDS,
    STATE_HURT_FROM,
    STATE_DISTANCES,
    STATE_WAYPOINT,
    STATE_OBJECTIVE,
    STATE_LEVEL,
    STATE_PLAYED,
    STATE_FIELDS,
};

enum {
    ACTION_FORWARD,
    ACTION_SIDE,
    ACTION_YAW,
    ACTION_PITCH,
    ACTION_JUMP,
    ACTION_CROUCH,
    ACTION_FIRE,
    ACTION_WEAPON,
    ACTION_GOAL,
    ACTION_FIELDS,
};

enum {
    ARM_NUMBER,
    ARM_AMMO,
    ARM_FIELDS,
};

enum {
    OTHER_SEAT,
    OTHER_ORIGIN,
    OTHER_VELOCITY,
    OTHER_WEAPON,
    OTHER_POWERED,
    OTHER_FIELDS,
};

enum {
    MISSILE_WEAPON,
    MISSILE_ORIGIN,
    MISSILE_VELOCITY,
    MISSILE_FIELDS,
};

enum {
    PICKUP_NAME,
    PICKUP_KIND,
    PICKUP_ORIGIN,
    PICKUP_USEFUL,
    PICKUP_FIELDS,
};

enum {
    SOUND_KIND,
    SOUND_ORIGIN,
    SOUND_FIELDS,
};

enum {
    WAYPOINT_ORIGIN,
    WAYPOINT_JUMP,
    WAYPOINT_CROUCH,
    WAYPOINT_WAIT,
    WAYPOINT_SECONDS,
    WAYPOINT_FIELDS,
};

// To and from a `Vector`.
fray_value vector_value(fray_context *fray, fray_vector vector);

static inline fray_vector vector_of(fray_value value) {
    return (fray_vector){value.items[0].number, value.items[1].number, value.items[2].number};
}
