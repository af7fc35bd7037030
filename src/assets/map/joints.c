#include "assets/map/joints.h"

#include <stdlib.h>

#include "physics/geometry.h"

enum {
    MAX_EFFORT = 1 << 26, // In joints looked at.
    MAX_JOINTS = 32,      // On one edge.
};

static const double NEAR = 1.0 / 64;

struct stop {
    double run; // From the edge's start.
    fray_vector point;
};

struct range {
    const fray_vector *first, *end;
};

static double coordinate(const fray_vector *point, int axis) {
    return axis == 0 ? point->x : axis == 1 ? point->y : point->z;
}

// By one axis, and then by the others, so that the order is the same on every machine.
static int compare_points(const void *first, const void *second, void *leading) {
    for (int i = 0; i < 3; i++) {
        int axis = (*(const int *)leading + i) % 3;
        if (coordinate(first, axis) != coordinate(second, axis)) {
            return coordinate(first, axis) < coordinate(second, axis) ? -1 : 1;
        }
    }
    return 0;
}

void joints_begin(struct joints *joints, const fray_vector *corners, size_t count) {
    *joints = (struct joints){.effort_left = MAX_EFFORT};
    for (int axis = 0; axis < 3 && count > 0; axis++) {
        buffer_append(&joints->along[axis], corners, count * sizeof *corners);
        fray_vector *points = BUFFER_ITEMS(&joints->along[axis], fray_vector);
        qsort_r(points, count, sizeof *points, compare_points, &axis);
        size_t kept = 1;
        for (size_t i = 1; i < count; i++) {
            points[kept] = points[i];
            kept += !fray_same(points[kept - 1], points[kept]);
        }
        joints->along[axis].size = kept * sizeof *points;
        corners = points;
        count = kept;
    }
}

void joints_end(struct joints *joints) {
    for (int axis = 0; axis < 3; axis++) {
        buffer_free(&joints->along[axis]);
    }
}

static const fray_vector *first_from(const struct joints *joints, int axis, double least) {
    const fray_vector *first = BUFFER_ITEMS(&joints->along[axis], fray_vector);
    for (size_t count = BUFFER_COUNT(&joints->along[axis], fray_vector); count > 0;) {
        bool is_before = coordinate(&first[count / 2], axis) < least;
        first += is_before ? count / 2 + 1 : 0;
        count = is_before ? (count - 1) / 2 : count / 2;
    }
    return first;
}

// The fewest joints that one axis can narrow the search to.
static struct range candidates(const struct joints *joints, fray_box box) {
    struct range best = {0};
    for (int axis = 0; axis < 3; axis++) {
        struct range range = {first_from(joints, axis, coordinate(&box.mins, axis) - NEAR),
                              first_from(joints, axis, coordinate(&box.maxs, axis) + NEAR)};
        best = axis == 0 || range.end - range.first < best.end - best.first ? range : best;
    }
    return best;
}

// Keeps them in order. Returns their new count.
static int insert(struct stop *stops, int count, struct stop stop) {
    int at = count;
    for (; at > 0 && stops[at - 1].run > stop.run - NEAR; at--) {
        if (stops[at - 1].run < stop.run + NEAR) {
            return count;
        }
    }
    memmove(&stops[at + 1], &stops[at], (size_t)(count - at) * sizeof stop);
    stops[at] = stop;
    return count + 1;
}

void joints_find(struct joints *joints, fray_vector from, fray_vector to, struct buffer *out) {
    double length = fray_length(fray_subtract(to, from));
    fray_vector way = fray_unit(fray_subtract(to, from));
    struct range range = candidates(joints, box_union((fray_box){from, from}, (fray_box){to, to}));
    struct stop stops[MAX_JOINTS];
    int count = 0;
    for (const fray_vector *point = range.first;
         point < range.end && count < MAX_JOINTS && joints->effort_left-- > 0; point++) {
        fray_vector own = fray_subtract(*point, from);
        double run = fray_dot(own, way);
        if (fray_dot(own, own) - run * run < NEAR * NEAR && run > NEAR && run < length - NEAR) {
            count = insert(stops, count, (struct stop){run, *point});
        }
    }
    for (int i = 0; i < count; i++) {
        buffer_append(out, &stops[i].point, sizeof stops[i].point);
    }
}
