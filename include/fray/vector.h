// Vectors, boxes and angles, with the same bits on every machine.
//
// A 2D scene has its origin at the top left, and leaves z at 0. In 3D, z is up.
#pragma once

#include <stdbool.h>

typedef struct fray_vector {
    double x, y, z;
} fray_vector;

typedef struct fray_box {
    fray_vector mins, maxs;
} fray_box;

// Which ways something faces. Each has a length of 1.
typedef struct fray_axes {
    fray_vector forward, left, up;
} fray_axes;

// Angles are pitch, yaw and roll, in degrees. With none, forward is +x, left is +y and up is +z.
// Yaw turns to the left, pitch looks down, and roll leans to the right.
fray_axes fray_axes_of(fray_vector angles);

static inline bool fray_same(fray_vector first, fray_vector second) {
    return first.x == second.x && first.y == second.y && first.z == second.z;
}

static inline fray_vector fray_add(fray_vector first, fray_vector second) {
    return (fray_vector){first.x + second.x, first.y + second.y, first.z + second.z};
}

static inline fray_vector fray_subtract(fray_vector first, fray_vector second) {
    return (fray_vector){first.x - second.x, first.y - second.y, first.z - second.z};
}

static inline fray_vector fray_times(fray_vector vector, double factor) {
    return (fray_vector){vector.x * factor, vector.y * factor, vector.z * factor};
}

// `start` plus so many times `step`.
static inline fray_vector fray_along(fray_vector start, fray_vector step, double count) {
    return fray_add(start, fray_times(step, count));
}

static inline double fray_dot(fray_vector first, fray_vector second) {
    return first.x * second.x + first.y * second.y + first.z * second.z;
}

static inline fray_vector fray_cross(fray_vector first, fray_vector second) {
    return (fray_vector){first.y * second.z - first.z * second.y,
                         first.z * second.x - first.x * second.z,
                         first.x * second.y - first.y * second.x};
}

static inline double fray_length(fray_vector vector) {
    return __builtin_sqrt(fray_dot(vector, vector));
}

// The same direction with a length of 1. Zero stays zero.
static inline fray_vector fray_unit(fray_vector vector) {
    double length = fray_length(vector);
    return length > 0 ? (fray_vector){vector.x / length, vector.y / length, vector.z / length}
                      : vector;
}
