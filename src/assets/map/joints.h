// Joints: the corners of all faces. Where one lies on another face's edge, that edge must get it
// too, or the two are rounded apart on the screen and pixels of the void sparkle between them.
#pragma once

#include "base/buffer.h"
#include "fray/vector.h"

struct joints {
    struct buffer along[3]; // fray_vector: each corner once, sorted by x, by y and by z.
    int64_t effort_left;    // With none, edges stay as they are.
};

void joints_begin(struct joints *joints, const fray_vector *corners, size_t count);
void joints_end(struct joints *joints);

// Appends the joints between an edge's two ends, in order.
void joints_find(struct joints *joints, fray_vector from, fray_vector to, struct buffer *out);
