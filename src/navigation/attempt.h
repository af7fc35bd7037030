// Attempts: leaps, tried out with the real movement.
#pragma once

#include "navigation/pilot.h"

struct attempt {
    bool ended; // As it should, or for a coast, on ground, in water or in a gate.
    fray_vector origin, apex;
    const struct feature *gate; // That it has ended in.
    double seconds;
};

// Each starts with this origin and velocity. The first is flown by the pilot; in the second,
// nothing is pressed after a launch from `source`.
struct attempt attempt_leap(struct terrain *terrain, const struct leap *leap, fray_vector origin,
                            fray_vector velocity);
struct attempt attempt_coast(struct terrain *terrain, const struct feature *source,
                             fray_vector origin);
