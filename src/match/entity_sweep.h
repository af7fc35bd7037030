// A sweep: how far a box can move in a straight line, among other boxes.
#pragma once

#include "match/entity_record.h"

enum {
    SWEEP_AXES = 3
};

// Lengths are by axis.
struct sweep {
    double start[SWEEP_AXES], move[SWEEP_AXES], mins[SWEEP_AXES], maxs[SWEEP_AXES];

    // The nearest obstacle so far. Of two that are as near, the first stands.
    double fraction; // 1 if there is none.
    int axis;        // Across the face that is met, or -1.
    double stop;     // The origin's coordinate on that axis, exactly against the face.
};

struct sweep sweep_start(const fray_entity *mover, fray_vector move);

// All that the moving box can reach.
fray_box sweep_reach(const struct sweep *sweep);

// Each returns whether it found a nearer obstacle. One that the box starts inside is none.
bool sweep_box(struct sweep *sweep, const fray_box *obstacle);

// A tile is solid if its property `solid` is true, or if it has none and its layer's is.
bool sweep_tiles(struct sweep *sweep, const fray_level *level);

fray_vector sweep_end(const struct sweep *sweep);
fray_vector sweep_normal(const struct sweep *sweep);

// Whether two boxes share more than a face. On an axis where both are flat, they must be level.
bool boxes_overlap(const fray_box *first, const fray_box *second);
