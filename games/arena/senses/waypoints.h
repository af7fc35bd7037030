// Waypoints: the engine's steering, for a bot that names a goal and runs where it is told.
#pragma once

#include <fray/fray.h>

#include "saved.h"

// Of a seat.
struct guidance {
    fray_course course;
    fray_vector origin;
    double seconds;
    saved_bool leads, jump, crouch, wait;
};

// At the end of a living player's turn.
void waypoint_update(fray_context *fray, const fray_entity *player);

// A `Waypoint`, or an absent value.
fray_value waypoint_of(fray_context *fray, const fray_entity *player);
