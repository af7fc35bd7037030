// A projection: where in its picture each point of a face lies, in pixels from the top left.
#pragma once

#include "fray/vector.h"

struct picture_axis {
    fray_vector way;
    double offset;
};

struct projection {
    struct picture_axis across, down;
};

// The standard format lays a picture on the floor or wall that the face is most like.
struct projection projection_standard(fray_vector normal, double degrees, const double offsets[2]);

// Each is the length of a pixel. 0 counts as 1.
void projection_scale(struct projection *projection, const double scales[2]);

static inline double picture_axis_place(struct picture_axis axis, fray_vector point) {
    return fray_dot(axis.way, point) + axis.offset;
}
