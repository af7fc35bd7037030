// The pilot: which keys take a body along one link. Steering uses it, and so do the attempts that
// prove a link, which therefore prove what a bot will really do.
#pragma once

#include "navigation/terrain.h"

#define PILOT_MAX_MISS 96.0 // A leap may end this far from its end, if it can walk the rest.

enum {
    LEAP_DARING =
        255,        // The detail of a jump is the most that it may fall short, unless it is this.
    LEAP_EAGER = 0, // The detail of a launch that is steered from the start,
    LEAP_PATIENT,   // and of one that is left alone while it rises beneath its end.
};

// A link that is more than a walk or a swim to the next cell.
struct leap {
    fray_travel travel;
    fray_vector from, to;
    uint8_t detail;
    const struct feature *source; // The pad, teleporter or lift that it starts with, if any.
    const struct feature *gate;   // The pad or teleporter that it ends in, if any.
    bool from_water, into_water;
};

// What the pilot is told at each decision.
struct moment {
    fray_body body;
    double interval; // The seconds between decisions.
    double elapsed;  // Since the leap began.
    bool flown;      // Whether it has left the ground. The pilot writes this.
};

enum leap_state {
    LEAP_GOING,
    LEAP_ENDED,
    LEAP_FAILED,
};

// Sets the direction and the keys, if it is going.
enum leap_state pilot_leap(struct terrain *terrain, const struct leap *leap, struct moment *moment,
                           fray_steering *steering);

// Whether a gate has just sent the body on its way.
bool pilot_is_launched(const struct terrain *terrain, const struct feature *gate, fray_vector entry,
                       const fray_body *body);

// The push that brings the body's level velocity to the wanted one, on the ground or in the air.
fray_vector pilot_push(const struct terrain *terrain, const struct moment *moment,
                       fray_vector wanted);

// The velocity at which to come to a stop at a place.
fray_vector pilot_arrival(const struct terrain *terrain, fray_vector origin, fray_vector place);

// The seconds until something in flight comes down to a height, or until it is nearest to that.
double pilot_airtime(const struct terrain *terrain, double rising_speed, double rise);

// By how much a jump that began now, and was not steered, would fall short of its end.
double pilot_shortfall(const struct terrain *terrain, const struct leap *leap, fray_vector origin,
                       fray_vector velocity);

// In degrees.
double pilot_yaw(fray_vector direction);

void pilot_swim(const struct moment *moment, fray_vector to, fray_steering *steering);
