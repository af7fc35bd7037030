// Attempts: leaps, tried out with the real movement.
#pragma once

#include "navigation/pilot.h"

struct attempt {
    bool ended; // As it should, or for a coast, on ground, in water or in a gate.
    fray_vector origin, apex;
    const struct feature *gate; // That it has ended in.
    double seconds;
    double shortfall; // Of a jump, as it took off.
};

// The pilot flies it. A handicap makes it fall a little short, to show that there is room for
// error.
struct attempt attempt_leap(struct terrain *terrain, const struct leap *leap, fray_vector origin,
                            fray_vector velocity, bool handicapped);

// A launch from a gate, after which nothing is pressed.
struct attempt attempt_coast(struct terrain *terrain, const struct feature *source,
                             fray_vector origin);
