// Brushes that never stop: they rotate, bob or swing.
#include <math.h>

#include "map/fixtures.h"

enum {
    ROTOR_ABOUT_X = 4,
    ROTOR_ABOUT_Y = 8,
    BOBBER_ALONG_X = 1,
    BOBBER_ALONG_Y = 2,
};

static const double TURN = 360 * RADIANS_IN_DEGREE;
static const double SHORTEST_PERIOD = 0.1, SHORTEST_PENDULUM = 8;
static const double GENTLE_BOB = 32; // Up to this height, bots take it for a floor.

static void install_rotor(fray_context *fray, fray_entity *rotor) {
    (void)fray;
    double speed = fixture_speed(rotor);
    if (has_flag(rotor, ROTOR_ABOUT_X)) {
        rotor->spin.z = speed;
    } else if (has_flag(rotor, ROTOR_ABOUT_Y)) {
        rotor->spin.x = speed;
    } else {
        rotor->spin.y = speed;
    }
}

// From -1 to 1.
static double swing_at(const fray_entity *entity, uint32_t tick, double period) {
    double cycles = (double)tick / TICK_RATE / fmax(period, SHORTEST_PERIOD);
    return fray_sin((cycles - keys_of(entity)->phase) * TURN);
}

static fray_vector bobber_origin_at(const fray_entity *bobber, uint32_t tick) {
    fray_vector axis = {0, 0, 1};
    if (has_flag(bobber, BOBBER_ALONG_X | BOBBER_ALONG_Y)) {
        axis = has_flag(bobber, BOBBER_ALONG_X) ? (fray_vector){1, 0, 0} : (fray_vector){0, 1, 0};
    }
    double swing = swing_at(bobber, tick, fabs(fixture_speed(bobber)));
    return fray_along(fixture_of(bobber)->rest, axis, keys_of(bobber)->height * swing);
}

static void install_bobber(fray_context *fray, fray_entity *bobber) {
    if (fabs(keys_of(bobber)->height) <= GENTLE_BOB) {
        mover_declare(fray, bobber, FRAY_PASSAGE_FIXTURE);
    }
    fixture_of(bobber)->rest = bobber->origin;
    bobber->origin = bobber_origin_at(bobber, fray_tick(fray));
    bobber->next_think = fray_time(fray);
}

// It moves by a velocity, so that it carries its riders.
void bobber_think(fray_context *fray, void *state, fray_entity *self) {
    (void)state;
    fray_vector step = fray_subtract(bobber_origin_at(self, fray_tick(fray) + 1), self->origin);
    self->velocity = within_reach(fray_times(step, TICK_RATE));
    self->next_think = fray_time(fray);
}

static double pendulum_roll_at(fray_context *fray, const fray_entity *pendulum, uint32_t tick) {
    double length = fmax(fabs(pendulum->mins.z), SHORTEST_PENDULUM);
    double period = TURN * sqrt(3 * length / map_gravity(fray));
    return fixture_speed(pendulum) * swing_at(pendulum, tick, period);
}

static void install_pendulum(fray_context *fray, fray_entity *pendulum) {
    fray_vector way = fray_entity_direction(fray, pendulum);
    pendulum->angles.y = fray_atan2(way.y, way.x) / RADIANS_IN_DEGREE;
    pendulum->angles.z = pendulum_roll_at(fray, pendulum, fray_tick(fray));
    pendulum->next_think = fray_time(fray);
}

void pendulum_think(fray_context *fray, void *state, fray_entity *self) {
    (void)state;
    double step = pendulum_roll_at(fray, self, fray_tick(fray) + 1) - self->angles.z;
    self->spin.z = remainder(step, 360) * TICK_RATE;
    self->next_think = fray_time(fray);
}

const struct role ROTOR = {"rotor", .install = install_rotor};
const struct role BOBBER = {"bobber", .install = install_bobber};
const struct role PENDULUM = {"pendulum", .install = install_pendulum};
