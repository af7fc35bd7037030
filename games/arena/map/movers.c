// Brushes that move: doors, lifts and rotors.
#include "arena.h"

#include <math.h>
#include <string.h>

enum {
    DOOR_STARTS_OPEN = 1,
    ROTOR_ABOUT_X = 4,
    ROTOR_ABOUT_Y = 8,
};

static const fray_vector DOOR_REACH = {60, 60, 8};
static const double LIFT_RIM = 24; // One who only brushes a lift does not send it off.

static void add_sensor(fray_context *fray, const fray_entity *mover, fray_box box) {
    fray_entity *sensor = fray_entity_create(fray, "sensor");
    sensor->origin = mover->origin;
    sensor->mins = box.mins;
    sensor->maxs = box.maxs;
    data_of(sensor)->mover.mover = mover->handle;
    fray_entity_spawn(fray, sensor);
}

// It slides by its own length, less its lip.
void door_spawn(fray_context *fray, void *state, fray_entity *door) {
    (void)state;
    struct data *data = data_of(door);
    fray_vector way = fray_entity_direction(fray, door);
    fray_vector size = fray_subtract(door->maxs, door->mins);
    double length = fabs(way.x) * size.x + fabs(way.y) * size.y + fabs(way.z) * size.z;
    fray_vector open = fray_along(door->origin, way, length - data->keys.lip);
    data->mover.rest = data->keys.spawnflags & DOOR_STARTS_OPEN ? open : door->origin;
    data->mover.away = open;
    add_sensor(fray, door,
               (fray_box){fray_subtract(door->mins, DOOR_REACH), fray_add(door->maxs, DOOR_REACH)});
    door->origin = data->mover.rest;
}

// A mapper draws it at the top, and it waits at the bottom. Its sensor fills the shaft.
void lift_spawn(fray_context *fray, void *state, fray_entity *lift) {
    (void)state;
    struct data *data = data_of(lift);
    fray_vector size = fray_subtract(lift->maxs, lift->mins);
    double height = fmax(data->keys.height > 0 ? data->keys.height : size.z - data->keys.lip, 0);
    fray_vector rim = {fmin(LIFT_RIM, size.x / 2), fmin(LIFT_RIM, size.y / 2), 0};
    fray_box shaft = {fray_add(lift->mins, rim), fray_subtract(lift->maxs, rim)};
    shaft.mins.z = lift->maxs.z - height;
    shaft.maxs.z += 8;
    add_sensor(fray, lift, shaft);
    data->mover.away = lift->origin;
    lift->origin.z -= height;
    data->mover.rest = lift->origin;
}

void rotor_spawn(fray_context *fray, void *state, fray_entity *rotor) {
    (void)fray;
    (void)state;
    const struct data *data = data_of(rotor);
    if (data->keys.spawnflags & ROTOR_ABOUT_X) {
        rotor->spin.z = data->keys.speed;
    } else if (data->keys.spawnflags & ROTOR_ABOUT_Y) {
        rotor->spin.x = data->keys.speed;
    } else {
        rotor->spin.y = data->keys.speed;
    }
}

static void send(fray_context *fray, fray_entity *mover, enum journey journey) {
    struct data *data = data_of(mover);
    data->mover.journey = journey;
    fray_entity_move_to(fray, mover,
                        journey == JOURNEY_LEAVING ? data->mover.away : data->mover.rest,
                        fmax(data->keys.speed, 1));
}

static void linger(fray_context *fray, fray_entity *mover) {
    double wait = data_of(mover)->keys.wait;
    mover->next_think = wait >= 0 ? fray_time(fray) + wait : FRAY_NEVER;
}

void mover_arrive(fray_context *fray, void *state, fray_entity *mover) {
    (void)state;
    struct data *data = data_of(mover);
    data->mover.journey = data->mover.journey == JOURNEY_LEAVING ? JOURNEY_AWAY : JOURNEY_RESTING;
    if (data->mover.journey == JOURNEY_AWAY) {
        linger(fray, mover);
    }
}

void mover_return(fray_context *fray, void *state, fray_entity *mover) {
    (void)state;
    send(fray, mover, JOURNEY_RETURNING);
}

void mover_give_way(fray_context *fray, void *state, fray_entity *mover, fray_entity *other,
                    const fray_trace *trace) {
    (void)state;
    (void)other;
    (void)trace;
    send(fray, mover,
         data_of(mover)->mover.journey == JOURNEY_LEAVING ? JOURNEY_RETURNING : JOURNEY_LEAVING);
}

// A door that is closing opens again, but a lift first comes all the way down.
void sensor_touch(fray_context *fray, void *state, fray_entity *sensor, fray_entity *other,
                  const fray_trace *trace) {
    (void)state;
    (void)trace;
    if (!other->seat ||
        !data_of(sensor)->mover.mover.generation) { // A map may have one of its own.
        return;
    }
    fray_entity *mover = fray_entity_get(fray, data_of(sensor)->mover.mover);
    enum journey journey = data_of(mover)->mover.journey;
    if (journey == JOURNEY_AWAY) {
        linger(fray, mover);
    } else if (journey == JOURNEY_RESTING ||
               (journey == JOURNEY_RETURNING && strcmp(mover->class_name, "func_door") == 0)) {
        send(fray, mover, JOURNEY_LEAVING);
    }
}
