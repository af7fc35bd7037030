#include "navigation/pilot.h"

#include <math.h>

#include "base/memory.h"
#include "fray/math.h"

static const double LANDING_HEIGHT = 22; // How far from its end's height a leap may come down.
static const double LEAST_SPEED = 110;   // Friction at an edge stops a runner who pushes less.
static const double ARRIVAL_RATE = 7;    // Speed for each unit that is left.
static const double LIFT_PATIENCE = 1.5; // For it to start.
static const double TAKE_OFF_PATIENCE = 1;
static const double RUN_UP_GAIN = 130;  // More than a runner gains by its next decision.
static const double JUMP_CAUTION = 0.9; // The share of its time in which a jump means to arrive.
static const double GENTLE_WORTH = 0.5; // Full pushes are preferred, as some bots know no others.
static const double BOB_SECONDS = 0.9, BOB_RISING_SHARE = 0.7;

static fray_vector capped(fray_vector vector, double most) {
    double length = fray_length(vector);
    return length > most ? fray_times(vector, most / length) : vector;
}

// What a full push one way adds to the velocity in the air, by the next decision.
static double air_gain(const struct terrain *terrain, const struct moment *moment, fray_vector way,
                       double *most) {
    const double *options = terrain->rules.options;
    bool strafes = options[MOVEMENT_AIR_ACCELERATE] != 0;
    double limit = strafes ? STRIDE_AIR_WISH_SPEED : terrain_speed(terrain);
    *most =
        (strafes ? options[MOVEMENT_ACCELERATE] : 1) * terrain_speed(terrain) * moment->interval;
    return clamped(limit - fray_dot(moment->body.velocity, way), 0, *most);
}

// Only the speed along a push is limited, so the best one is often across the flight.
static fray_vector push_in_air(const struct terrain *terrain, const struct moment *moment,
                               fray_vector wanted) {
    static const double SPEEDS_ALONG[] = {15, 0, -30, -80};
    fray_vector velocity = vector_flat(moment->body.velocity);
    fray_vector lack = fray_subtract(wanted, velocity);
    fray_vector ahead = fray_unit(velocity);
    fray_vector left = {-ahead.y, ahead.x, 0};
    left = fray_times(left, fray_dot(left, lack) < 0 ? -1 : 1);
    fray_vector best = {0};
    double best_worth = 0;
    for (size_t i = 0; i <= COUNT_OF(SPEEDS_ALONG); i++) {
        fray_vector way = fray_unit(lack);
        if (i < COUNT_OF(SPEEDS_ALONG)) {
            double cosine = clamped(SPEEDS_ALONG[i] / greater(fray_length(velocity), 1), -1, 1);
            way = fray_along(fray_times(ahead, cosine), left, sqrt(1 - cosine * cosine));
        }
        double most;
        double room = air_gain(terrain, moment, way, &most);
        double wanted_gain = fray_dot(lack, way);
        double gain = room < 1.5 * wanted_gain ? room : greater(wanted_gain, 0);
        double worth = gain * (2 * wanted_gain - gain) * (gain < room ? GENTLE_WORTH : 1);
        if (worth > best_worth) {
            best_worth = worth;
            best = fray_times(way, gain < room ? gain / most : 1);
        }
    }
    return best;
}

fray_vector pilot_push(const struct terrain *terrain, const struct moment *moment,
                       fray_vector wanted) {
    const fray_body *body = &moment->body;
    if (!body->grounded && body->water_level < FRAY_WATER_LEVEL_WAIST) {
        return push_in_air(terrain, moment, wanted);
    }
    fray_vector push = fray_subtract(fray_times(wanted, 2), vector_flat(body->velocity));
    return capped(fray_times(push, 1 / terrain_speed(terrain)), 1);
}

fray_vector pilot_arrival(const struct terrain *terrain, fray_vector origin, fray_vector place) {
    return capped(fray_times(vector_flat(fray_subtract(place, origin)), ARRIVAL_RATE),
                  terrain_speed(terrain));
}

double pilot_airtime(const struct terrain *terrain, double rising_speed, double rise) {
    double gravity = terrain_gravity(terrain);
    return (rising_speed + sqrt(greater(rising_speed * rising_speed - 2 * gravity * rise, 0))) /
           gravity;
}

double pilot_yaw(fray_vector direction) {
    return fray_atan2(direction.y, direction.x) * 180 / M_PI;
}

void pilot_swim(const struct moment *moment, fray_vector to, fray_steering *steering) {
    const fray_body *body = &moment->body;
    fray_vector way = fray_subtract(to, body->origin);
    steering->direction = capped(fray_times(vector_flat(way), 1.0 / 16), 1);
    steering->jump = way.z > 4 && body->water_level >= FRAY_WATER_LEVEL_WAIST;
    steering->crouch = way.z < -12 && !body->grounded;
    steering->needs_view = true;
}

bool pilot_is_launched(const struct terrain *terrain, const struct feature *gate, fray_vector entry,
                       const fray_body *body) {
    double from_entry = fray_length(fray_subtract(body->origin, entry));
    if (gate->kind == FRAY_PASSAGE_TELEPORTER) {
        return fray_length(fray_subtract(body->origin, gate->end)) < lesser(from_entry, 128);
    }
    double speed = fray_length(gate->velocity);
    return (from_entry < 96 + speed / 8 &&
            fray_length(fray_subtract(body->velocity, gate->velocity)) < 0.3 * speed) ||
           terrain_touches(terrain, gate, body->origin, body->origin);
}

static void run_at(const struct terrain *terrain, const struct moment *moment, fray_vector place,
                   double speed, fray_steering *steering) {
    fray_vector wanted = fray_times(flat_direction(moment->body.origin, place), speed);
    steering->direction = pilot_push(terrain, moment, wanted);
}

static void fly(const struct terrain *terrain, const struct leap *leap, const struct moment *moment,
                fray_steering *steering) {
    const fray_body *body = &moment->body;
    fray_vector way = fray_subtract(leap->to, body->origin);
    if (leap->source && leap->detail == LEAP_PATIENT && way.z > 0 && body->velocity.z > 0) {
        return;
    }
    double seconds = pilot_airtime(terrain, body->velocity.z, way.z);
    seconds = seconds * (leap->travel == FRAY_TRAVEL_JUMP ? JUMP_CAUTION : 1) - moment->interval;
    steering->direction =
        pilot_push(terrain, moment,
                   fray_times(vector_flat(way), 1 / greater(seconds, 1.5 * moment->interval)));
}

double pilot_shortfall(const struct terrain *terrain, const struct leap *leap, fray_vector origin,
                       fray_vector velocity) {
    double speed = fray_dot(velocity, flat_direction(origin, leap->to));
    double airtime = pilot_airtime(terrain, STRIDE_JUMP_SPEED, leap->to.z - origin.z);
    return flat_distance(origin, leap->to) - speed * airtime;
}

// It takes off as soon as it would get there, or else at the last moment. If it is too slow by
// then, it gives up.
static enum leap_state run_up(struct terrain *terrain, const struct leap *leap,
                              const struct moment *moment, fray_steering *steering) {
    const fray_body *body = &moment->body;
    fray_vector ahead = flat_direction(body->origin, leap->to);
    double backing = greater(-fray_dot(body->velocity, ahead), 0);
    fray_vector next = fray_along(
        body->origin, fray_along(body->velocity, ahead, RUN_UP_GAIN + backing), moment->interval);
    enum stroll_end end = terrain_stroll(terrain, body->origin, next, 0).end;
    steering->jump =
        end != STROLL_ARRIVED ||
        pilot_shortfall(terrain, leap, body->origin, fray_times(body->velocity, JUMP_CAUTION)) <= 0;
    run_at(terrain, moment, leap->to, terrain_speed(terrain), steering);
    bool is_too_slow = steering->jump && end != STROLL_WALL && leap->detail < LEAP_DARING &&
                       pilot_shortfall(terrain, leap, body->origin, body->velocity) > leap->detail;
    return is_too_slow || moment->elapsed > TAKE_OFF_PATIENCE ? LEAP_FAILED : LEAP_GOING;
}

static void walk_off(const struct terrain *terrain, const struct leap *leap,
                     const struct moment *moment, fray_steering *steering) {
    fray_vector origin = moment->body.origin;
    double airtime = greater(pilot_airtime(terrain, 0, leap->to.z - origin.z), 0.1);
    double speed = greater(flat_distance(origin, leap->to) / airtime, LEAST_SPEED);
    fray_vector beyond = fray_along(leap->to, flat_direction(leap->from, leap->to), 8);
    run_at(terrain, moment, beyond, lesser(speed, terrain_speed(terrain)), steering);
}

// On foot into a gate: through its entry, and if that is not enough, to its middle.
static enum leap_state enter(const struct terrain *terrain, const struct leap *leap,
                             const struct moment *moment, fray_steering *steering) {
    fray_vector origin = moment->body.origin;
    fray_vector ahead = flat_direction(leap->from, leap->to);
    if (fray_dot(fray_subtract(leap->to, origin), ahead) > 0) {
        run_at(terrain, moment, fray_along(leap->to, ahead, 24), terrain_speed(terrain), steering);
    } else {
        fray_vector middle = box_centre(terrain_bounds(terrain, leap->gate));
        steering->direction = pilot_push(terrain, moment, pilot_arrival(terrain, origin, middle));
    }
    return LEAP_GOING;
}

static enum leap_state ride(const struct terrain *terrain, const struct leap *leap,
                            const struct moment *moment, fray_steering *steering) {
    fray_vector origin = moment->body.origin;
    double rise = leap->source->end.z - leap->source->start.z;
    double risen = origin.z - leap->from.z;
    if (fabs(risen - rise) < 8 || fabs(origin.z - leap->to.z) < 2) {
        run_at(terrain, moment, leap->to, terrain_speed(terrain), steering);
        return flat_distance(origin, leap->to) < 24 ? LEAP_ENDED : LEAP_GOING;
    }
    fray_vector centre = box_centre(terrain_bounds(terrain, leap->source));
    if (flat_distance(origin, centre) > 6) {
        steering->direction = pilot_push(terrain, moment, pilot_arrival(terrain, origin, centre));
    }
    return moment->elapsed > LIFT_PATIENCE && risen * rise < 4 * fabs(rise) ? LEAP_FAILED
                                                                            : LEAP_GOING;
}

// Up a ladder, or out of water. A bank lifts only a swimmer at the right depth, so that one bobs.
static enum leap_state clamber(const struct leap *leap, const struct moment *moment,
                               fray_steering *steering) {
    const fray_body *body = &moment->body;
    bool swims = body->water_level >= FRAY_WATER_LEVEL_WAIST;
    bool rises = body->water_level == FRAY_WATER_LEVEL_EYES ||
                 fmod(moment->elapsed, BOB_SECONDS) < BOB_RISING_SHARE * BOB_SECONDS;
    steering->direction = flat_direction(body->origin, leap->to);
    steering->jump = swims && rises;
    steering->crouch = swims && !rises && body->origin.z > leap->from.z;
    steering->needs_view = true;
    return body->grounded && !swims && body->origin.z > leap->to.z - LANDING_HEIGHT ? LEAP_ENDED
                                                                                    : LEAP_GOING;
}

static enum leap_state judge_flight(const struct leap *leap, const struct moment *moment) {
    const fray_body *body = &moment->body;
    double height = body->origin.z - leap->to.z;
    if (body->water_level >= FRAY_WATER_LEVEL_WAIST && moment->flown && body->velocity.z <= 0) {
        return leap->into_water ? LEAP_ENDED : LEAP_FAILED;
    }
    if (!moment->flown && moment->elapsed > TAKE_OFF_PATIENCE) {
        return LEAP_FAILED;
    }
    if (body->grounded && moment->flown && leap->travel == FRAY_TRAVEL_JUMP &&
        flat_distance(body->origin, leap->to) > PILOT_MAX_MISS) {
        return LEAP_FAILED;
    }
    if (!body->grounded || !moment->flown || height > LANDING_HEIGHT) {
        return LEAP_GOING;
    }
    if (height < -LANDING_HEIGHT) {
        return LEAP_FAILED;
    }
    return leap->gate ? LEAP_GOING : LEAP_ENDED;
}

enum leap_state pilot_leap(struct terrain *terrain, const struct leap *leap, struct moment *moment,
                           fray_steering *steering) {
    const fray_body *body = &moment->body;
    if (leap->gate && pilot_is_launched(terrain, leap->gate, leap->to, body)) {
        return LEAP_ENDED;
    }
    if (leap->travel == FRAY_TRAVEL_LIFT) {
        return leap->source ? ride(terrain, leap, moment, steering) : LEAP_FAILED;
    }
    if (leap->travel == FRAY_TRAVEL_WALK) {
        return leap->gate ? enter(terrain, leap, moment, steering) : LEAP_FAILED;
    }
    if (leap->travel == FRAY_TRAVEL_LADDER || (leap->from_water && !leap->source)) {
        return clamber(leap, moment, steering);
    }
    // A step down on the way to the edge is no flight yet.
    bool has_left = !body->grounded && (body->velocity.z > 0 || leap->travel != FRAY_TRAVEL_JUMP ||
                                        body->origin.z < leap->from.z - STRIDE_STEP_HEIGHT);
    moment->flown |= has_left || leap->travel == FRAY_TRAVEL_TELEPORTER ||
                     (leap->source && moment->elapsed > 0.2);
    if (!body->grounded) {
        fly(terrain, leap, moment, steering);
    } else if (leap->travel == FRAY_TRAVEL_JUMP && !moment->flown) {
        return run_up(terrain, leap, moment, steering);
    } else {
        walk_off(terrain, leap, moment, steering);
    }
    return judge_flight(leap, moment);
}
