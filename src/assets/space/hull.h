// A hull: a convex brush or a flat facet, with its corners, on its way into a clip.
#pragma once

#include "assets/space/polygon.h"

struct hull_face {
    struct plane plane;
    uint32_t side; // Which of the brush's sides it lies on.
    uint32_t first_point, point_count;
};

// A zeroed one is ready, and one can be shaped again and again.
struct hull {
    struct buffer faces;  // struct hull_face.
    struct buffer points; // fray_vector: each face's corners, counter-clockwise from outside.
    fray_box bounds;
};

// Shapes it as all that lies behind the planes. If that is no brush, this returns why, as in "it is
// not closed"; else NULL.
const char *hull_of_brush(struct hull *hull, const struct plane *sides, uint32_t count);

// Shapes it as a flat, convex polygon with two faces. Returns false if that has no area.
bool hull_of_facet(struct hull *hull, const fray_vector *points, uint32_t count);

// Appends its planes beyond its bounds, as struct clip_plane: its slanted faces, and the bevels
// that keep an upright box from being stopped short of its edges.
void hull_write_planes(const struct hull *hull, struct buffer *planes);

void hull_free(struct hull *hull);
