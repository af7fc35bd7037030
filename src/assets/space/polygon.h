// Convex polygons, and the faces of a brush that is given by its planes.
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "physics/geometry.h"

enum {
    POLYGON_MAX_POINTS = 128,
    BRUSH_MAX_SIDES = 1024,
    SPACE_MAX_LENGTH = 1 << 17, // Of any coordinate in a level.
};

// What it bounds lies behind it. The normal has a length of 1.
struct plane {
    fray_vector normal;
    double distance;
};

// Counter-clockwise, seen from the front. With fewer than three points, it is empty.
struct polygon {
    uint32_t count;
    fray_vector points[POLYGON_MAX_POINTS];
};

static inline double plane_height(struct plane plane, fray_vector point) {
    return fray_dot(plane.normal, point) - plane.distance;
}

// It points to the front, and is twice as long as the area is large.
fray_vector polygon_area(const fray_vector *points, uint32_t count);

// Keeps what lies behind the plane, or on it.
void polygon_cut(struct polygon *polygon, struct plane plane);

// The face of a brush that lies on one of its sides. It is empty if that side only touches the
// brush, misses it, or repeats an earlier one.
void polygon_of_side(struct polygon *polygon, const struct plane *sides, uint32_t count,
                     uint32_t side);
