// Lifts. A mapper draws one at the top, and it waits at the bottom.
#include <math.h>

#include "map/fixtures.h"

enum {
    QUAKE_LOW_SENSOR = 1
};

static const double RIM = 24; // One who only brushes a lift does not send it off.
static const double SENSOR_HEIGHT = 8;

// It fills the shaft, so that it also notices who is still on the lift at the top.
static fray_box sensor_of(fray_context *fray, const fray_entity *lift, double height) {
    fray_box top = box_of(lift);
    fray_vector size = fray_subtract(top.maxs, top.mins);
    fray_vector rim = {fmin(RIM, size.x / 2 - 1), fmin(RIM, size.y / 2 - 1), 0};
    fray_box shaft = {fray_add(top.mins, rim), fray_subtract(top.maxs, rim)};
    bool is_low = has_flag_of(fray, DIALECT_QUAKE, lift, QUAKE_LOW_SENSOR);
    shaft.mins.z = top.maxs.z - height;
    shaft.maxs.z = (is_low ? shaft.mins.z : top.maxs.z) + SENSOR_HEIGHT;
    return shaft;
}

// One with a name waits for a use: in Quake at the top, and only the first time.
static void install_lift(fray_context *fray, fray_entity *lift) {
    struct fixture *fixture = fixture_of(lift);
    const struct keys *keys = keys_of(lift);
    double height = keys->height > 0 ? keys->height : lift->maxs.z - lift->mins.z - keys->lip;
    fixture->away = lift->origin;
    fixture->rest = raised(lift->origin, -fmax(height, 0));
    fixture->off = lift->name && map_dialect(fray) == DIALECT_QUAKE;
    if (fixture->off || !lift->name) {
        mover_add_sensor(fray, lift, sensor_of(fray, lift, fmax(height, 0)));
    }
    fixture->journey = fixture->off ? JOURNEY_AWAY : JOURNEY_RESTING;
    lift->origin = fixture->off ? fixture->away : fixture->rest;
    mover_declare(fray, lift, lift->name ? FRAY_PASSAGE_FIXTURE : FRAY_PASSAGE_LIFT);
}

static void use_lift(fray_context *fray, fray_entity *lift, fray_entity *activator) {
    struct fixture *fixture = fixture_of(lift);
    if (fixture->off) {
        fixture->off = false;
        mover_send(fray, lift, JOURNEY_RETURNING);
    } else if (fixture->journey == JOURNEY_RESTING) {
        fixture->activator = handle_of(activator);
        mover_send(fray, lift, JOURNEY_LEAVING);
    }
}

// One who waits in the shaft below does not keep it up.
void lift_sense(fray_context *fray, fray_entity *lift, fray_entity *player) {
    const struct fixture *fixture = fixture_of(lift);
    if (fixture->journey == JOURNEY_RESTING) {
        fray_entity_use(fray, lift, player);
    } else if (fixture->journey == JOURNEY_AWAY && !fixture->off &&
               player->origin.z > middle_of(lift).z) {
        mover_linger(fray, lift);
    }
}

const struct role LIFT = {"lift", install_lift, .use = use_lift};
