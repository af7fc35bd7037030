// Small sums on numbers, boxes and axes.
#pragma once

#include "fray/vector.h"

static inline double lesser(double first, double second) {
    return first < second ? first : second;
}

static inline double greater(double first, double second) {
    return first > second ? first : second;
}

static inline double clamped(double number, double low, double high) {
    return lesser(greater(number, low), high);
}

static inline fray_vector vector_abs(fray_vector vector) {
    return (fray_vector){__builtin_fabs(vector.x), __builtin_fabs(vector.y),
                         __builtin_fabs(vector.z)};
}

static inline fray_vector vector_flat(fray_vector vector) {
    return (fray_vector){vector.x, vector.y, 0};
}

static inline fray_vector vector_of_floats(const float axes[3]) {
    return (fray_vector){axes[0], axes[1], axes[2]};
}

static inline fray_vector box_centre(fray_box box) {
    return fray_times(fray_add(box.mins, box.maxs), 0.5);
}

// From its centre to its far corner.
static inline fray_vector box_reach(fray_box box) {
    return fray_times(fray_subtract(box.maxs, box.mins), 0.5);
}

static inline fray_box box_around(fray_vector centre, fray_vector reach) {
    return (fray_box){fray_subtract(centre, reach), fray_add(centre, reach)};
}

static inline fray_box box_moved(fray_box box, fray_vector move) {
    return (fray_box){fray_add(box.mins, move), fray_add(box.maxs, move)};
}

// By this much on every side.
static inline fray_box box_grown(fray_box box, double room) {
    fray_vector all = {room, room, room};
    return (fray_box){fray_subtract(box.mins, all), fray_add(box.maxs, all)};
}

static inline fray_box box_union(fray_box first, fray_box second) {
    return (fray_box){{lesser(first.mins.x, second.mins.x), lesser(first.mins.y, second.mins.y),
                       lesser(first.mins.z, second.mins.z)},
                      {greater(first.maxs.x, second.maxs.x), greater(first.maxs.y, second.maxs.y),
                       greater(first.maxs.z, second.maxs.z)}};
}

// From a turned thing's own directions to the world's, and back.
static inline fray_vector axes_apply(const fray_axes *axes, fray_vector own) {
    return fray_along(fray_along(fray_times(axes->forward, own.x), axes->left, own.y), axes->up,
                      own.z);
}

static inline fray_vector axes_undo(const fray_axes *axes, fray_vector vector) {
    return (fray_vector){fray_dot(vector, axes->forward), fray_dot(vector, axes->left),
                         fray_dot(vector, axes->up)};
}

// With these, axes_apply and axes_undo give the reach of the box that holds a turned box.
static inline fray_axes axes_abs(const fray_axes *axes) {
    return (fray_axes){vector_abs(axes->forward), vector_abs(axes->left), vector_abs(axes->up)};
}

static inline fray_box box_turned(fray_box box, const fray_axes *axes) {
    fray_axes spread = axes_abs(axes);
    return box_around(axes_apply(axes, box_centre(box)), axes_apply(&spread, box_reach(box)));
}
