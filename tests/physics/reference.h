// Collision by brute force, to judge src/physics by. It knows each hull only by its corners, and
// tries every axis that could separate it from a box: it has no planes, no bevels and no tree.
#pragma once

#include "assets/space/hull.h"

// How deep a box may be in a solid before it is surely inside: planes are stored as floats.
#define REFERENCE_DOUBT (1.0 / 256)

struct solid {
    uint32_t contents;
    struct buffer corners; // fray_vector: each face's in turn.
    struct buffer sizes;   // uint32_t: how many each face has.
    fray_box bounds;
    struct buffer shadows; // Where it lies along each axis. Worked out when first needed.
};

struct solid solid_of_hull(const struct hull *hull, uint32_t contents);
struct solid solid_of_box(fray_box box, uint32_t contents);
struct solid solid_moved(const struct solid *solid, fray_vector origin, fray_vector angles);
void solid_free(struct solid *solid);

// Frees a buffer of them.
void solids_free(struct buffer *solids);

// The furthest that it reaches in a direction.
double solid_extent(const struct solid *solid, fray_vector direction);

// A box in the world, and its move.
struct sweep {
    fray_box box;
    fray_vector move;
};

// As shares of the move, from 0 to 1.
struct overlap {
    bool exists;
    double from, to;
};

// When the box is in the solid, once that has grown by `margin`, which may be negative.
struct overlap solid_overlap(struct solid *solid, struct sweep sweep, double margin);

static inline bool boxes_are_near(fray_box first, fray_box second, double distance) {
    return first.mins.x - distance <= second.maxs.x && first.maxs.x + distance >= second.mins.x &&
           first.mins.y - distance <= second.maxs.y && first.maxs.y + distance >= second.mins.y &&
           first.mins.z - distance <= second.maxs.z && first.maxs.z + distance >= second.mins.z;
}
