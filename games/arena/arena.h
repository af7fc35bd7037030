// What the files of arena share.
#pragma once

#include <fray/fray.h>

#define PLAYER_MODEL "models/robot.obj"

enum {
    TICK_RATE = 60
};

// A record's fields are found by their place in its declaration, in game.c.
enum {
    STATE_ORIGIN,
    STATE_VELOCITY,
    STATE_HEALTH,
    STATE_YAW,
    STATE_PITCH,
    STATE_GROUNDED,
    STATE_WATER_LEVEL,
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
    ACTION_FIELDS,
};

enum {
    OPTION_MAP,
    OPTION_FRAG_LIMIT,
    OPTION_TIME_LIMIT,
};

enum journey {
    JOURNEY_RESTING,
    JOURNEY_LEAVING,
    JOURNEY_AWAY,
    JOURNEY_RETURNING,
};

// Every entity has one of these.
struct data {
    int32_t health, frags;

    // A mapper's keys.
    int32_t spawnflags;
    double speed, wait, lip, height;

    // A door or a lift goes from rest to away and back. Its sensor sends it.
    fray_vector rest, away;
    enum journey journey;
    fray_handle mover; // A sensor's.
};

static inline struct data *data_of(const fray_entity *entity) {
    return entity->data;
}

// player.c
fray_think player_enter, player_fall;
void player_pose(fray_context *fray, void *state, fray_entity *player, const fray_input *input);
fray_value player_observe(fray_context *fray, const void *state, int seat);

// spawns.c: puts a player on its feet at a free spawn point.
void spawns_place(fray_context *fray, fray_entity *player);

// movers.c
fray_think door_spawn, lift_spawn, rotor_spawn, mover_arrive, mover_return;
fray_touch mover_give_way, sensor_touch;

// house.c
struct house_memory {
    double turn; // Degrees for each decision.
    int patience;
};

fray_value house_act(fray_context *fray, void *memory, const fray_value *player_state);
