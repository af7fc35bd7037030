// How well a house bot plays.
#pragma once

#include <fray/fray.h>

struct skill {
    double reaction;   // Seconds until it answers a new enemy, or one that has changed course.
    double turn_speed; // Degrees a second, at most.
    double aim_error;  // Degrees that it is typically off by, once its aim has settled.
    double lead;       // The share of a target's motion that it allows for.
    double dodging;    // The chance that it steps out of a missile's way.
    double footwork;   // The share of a fight that it spends strafing.
    bool counts;       // It knows when an item will be back that it has heard another take.
};

// By the option `skill`, which may leave it to the seat.
const struct skill *skill_of(const fray_context *fray, int seat);
