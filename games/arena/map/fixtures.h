// What the files of map/ share. A fixture is an entity that is installed once the whole level is
// there, and that may be used. Its role says how; its class, in classes.c, has its other functions.
#pragma once

#include <fray/navigation.h>

#include "arena.h"

typedef void fixture_install(fray_context *fray, fray_entity *self);
typedef void fixture_use(fray_context *fray, fray_entity *self, fray_entity *activator);

// Any function may be left out.
struct role {
    const char *class_name; // Those that extend it have the role too.
    fixture_install *install;
    fixture_use *use;

    // What its use does to a player, for navigation: false if nothing. It leaves `entity` alone.
    bool (*describe)(fray_context *fray, const fray_entity *self, fray_passage *passage);
};

extern const struct role WALL, DOOR, SECRET_DOOR, LIFT, BUTTON, TRAIN, ROTOR, BOBBER, PENDULUM;
extern const struct role TRIGGER, PAD, TELEPORTER, HURT, KILLER, EXIT;
extern const struct role RELAY, COUNTER, STARTER, TIMER, DELAYER, GIVER, PRINTER, DISARMER;

fray_think fixture_spawn, errand_think, fire_think, timer_think;
fray_think mover_think, mover_arrive, secret_door_think, secret_door_arrive;
fray_think train_think, train_arrive, bobber_think, pendulum_think;
fray_touch mover_block, mover_crush, mover_flatten, sensor_touch, door_touch, button_touch;
fray_touch trigger_touch, pad_touch, teleporter_touch, hurt_touch, exit_touch;

static inline struct keys *keys_of(const fray_entity *entity) {
    return &data_of(entity)->keys;
}

static inline struct fixture *fixture_of(const fray_entity *entity) {
    return &data_of(entity)->fixture;
}

static inline bool has_flag(const fray_entity *entity, int32_t flags) {
    return keys_of(entity)->spawnflags & flags;
}

// For a flag that means something else in the other dialect.
static inline bool has_flag_of(const fray_context *fray, enum dialect dialect,
                               const fray_entity *entity, int32_t flags) {
    return has_flag(entity, flags) && map_dialect(fray) == dialect;
}

static inline bool is_of_class(fray_context *fray, const fray_entity *entity, const char *name) {
    return class_extends(fray, entity->class_name, name);
}

// fixtures.c

// One without a role gets an empty one.
const struct role *role_of(const fray_entity *entity);

// A key that is no field, as the mapper wrote it; or an empty text.
const char *object_text(const fray_level_object *object, const char *key);
const char *key_text(fray_context *fray, const fray_entity *entity, const char *key);

// Logs a mapper's mistake, with its place in the file. The complaint follows "this func_door".
void map_warn(fray_context *fray, const fray_entity *entity, const char *complaint);

// Its `wait`, give or take its `random`, and not below 0.
double fixture_wait(fray_context *fray, const fray_entity *entity);

// Its `speed`, within what a mapper may ask for, whatever a script has made of it.
double fixture_speed(const fray_entity *entity);

// Not after the level's first tick: each that a script spawned would have all ways worked out anew.
void declare_passage(fray_context *fray, const fray_passage *passage);

// Tells navigation what one who touches the trigger gets from a use of the fixture.
void declare_effect(fray_context *fray, const fray_entity *trigger, const fray_entity *fixture);

// targets.c

// All that have this `targetname`, which may be NULL.
fray_found find_named(fray_context *fray, const char *name);

// The first that its `target` names, or NULL.
fray_entity *first_target(fray_context *fray, const fray_entity *entity);

// Uses one of another entity's targets, unless too many have been used already.
void use_target(fray_context *fray, const fray_entity *user, fray_entity *target,
                fray_entity *activator);

// movers.c: brushes that go from rest to away and back.

// Sends a pusher straight to a place.
void mover_go(fray_context *fray, fray_entity *mover, fray_vector origin, double speed);

// Sends it and the doors that are joined with it: JOURNEY_LEAVING or JOURNEY_RETURNING.
void mover_send(fray_context *fray, fray_entity *mover, enum journey journey);

// Has one that is away stay for its `wait` from now.
void mover_linger(fray_context *fray, fray_entity *mover);

// The one whose keys and clock count for joined doors; or else itself.
fray_entity *mover_leader(fray_context *fray, fray_entity *mover);
fray_found mover_team(fray_context *fray, fray_entity *mover);

// How long its box is along a direction.
double mover_length(const fray_entity *mover, fray_vector direction);

// Where it is once it has slid by its own length, less its lip, the way that it points.
fray_vector mover_slid(fray_context *fray, const fray_entity *mover);

// Gives it a box, in the level's coordinates, in which a player sets it off.
void mover_add_sensor(fray_context *fray, const fray_entity *mover, fray_box box);
void mover_declare(fray_context *fray, const fray_entity *mover, fray_passage_kind kind);

// doors.c and lifts.c: a living player is in its sensor.
void door_sense(fray_context *fray, fray_entity *door, fray_entity *player);
void lift_sense(fray_context *fray, fray_entity *lift, fray_entity *player);

// doors.c: whether it stays open until it is used again, and whether it presses on when blocked.
bool door_toggles(const fray_context *fray, const fray_entity *door);
bool door_crushes(const fray_context *fray, const fray_entity *door);
