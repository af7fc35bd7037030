#include "reference.h"

#include <math.h>

#include "base/memory.h"

static const fray_vector AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

struct shadow {
    fray_vector axis;
    double low, high;
};

static void add_corner(struct solid *solid, fray_vector corner) {
    fray_box point = {corner, corner};
    solid->bounds = solid->corners.size > 0 ? box_union(solid->bounds, point) : point;
    buffer_append(&solid->corners, &corner, sizeof corner);
}

struct solid solid_of_hull(const struct hull *hull, uint32_t contents) {
    struct solid solid = {.contents = contents};
    for (size_t i = 0; i < BUFFER_COUNT(&hull->faces, struct hull_face); i++) {
        const struct hull_face *face = &BUFFER_ITEMS(&hull->faces, struct hull_face)[i];
        buffer_append(&solid.sizes, &face->point_count, sizeof face->point_count);
        for (uint32_t at = 0; at < face->point_count; at++) {
            add_corner(&solid, BUFFER_ITEMS(&hull->points, fray_vector)[face->first_point + at]);
        }
    }
    return solid;
}

// Its faces that look the other way would bring no more axes.
struct solid solid_of_box(fray_box box, uint32_t contents) {
    static const int FACES[][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {0, 2, 6, 4}};
    struct solid solid = {.contents = contents};
    for (size_t face = 0; face < COUNT_OF(FACES); face++) {
        buffer_append(&solid.sizes, &(uint32_t){4}, sizeof(uint32_t));
        for (int i = 0; i < 4; i++) {
            int corner = FACES[face][i];
            add_corner(&solid, (fray_vector){(corner & 1 ? box.maxs : box.mins).x,
                                             (corner & 2 ? box.maxs : box.mins).y,
                                             (corner & 4 ? box.maxs : box.mins).z});
        }
    }
    return solid;
}

// From the first axis toward the second.
static void turn(double *first, double *second, double degrees) {
    double sine = sin(degrees * M_PI / 180);
    double cosine = cos(degrees * M_PI / 180);
    double turned = *first * cosine - *second * sine;
    *second = *first * sine + *second * cosine;
    *first = turned;
}

struct solid solid_moved(const struct solid *solid, fray_vector origin, fray_vector angles) {
    struct solid moved = {.contents = solid->contents};
    buffer_append(&moved.sizes, solid->sizes.bytes, solid->sizes.size);
    for (size_t i = 0; i < BUFFER_COUNT(&solid->corners, fray_vector); i++) {
        fray_vector corner = BUFFER_ITEMS(&solid->corners, fray_vector)[i];
        turn(&corner.y, &corner.z, angles.z);
        turn(&corner.z, &corner.x, angles.x);
        turn(&corner.x, &corner.y, angles.y);
        add_corner(&moved, fray_add(origin, corner));
    }
    return moved;
}

void solid_free(struct solid *solid) {
    buffer_free(&solid->corners);
    buffer_free(&solid->sizes);
    buffer_free(&solid->shadows);
}

void solids_free(struct buffer *solids) {
    for (size_t i = 0; i < BUFFER_COUNT(solids, struct solid); i++) {
        solid_free(&BUFFER_ITEMS(solids, struct solid)[i]);
    }
    buffer_free(solids);
}

double solid_extent(const struct solid *solid, fray_vector direction) {
    double extent = -INFINITY;
    for (size_t i = 0; i < BUFFER_COUNT(&solid->corners, fray_vector); i++) {
        extent =
            greater(extent, fray_dot(direction, BUFFER_ITEMS(&solid->corners, fray_vector)[i]));
    }
    return extent;
}

static void cast_shadow(struct solid *solid, fray_vector direction) {
    if (fray_length(direction) > 1e-9) {
        fray_vector axis = fray_unit(direction);
        struct shadow shadow = {axis, -solid_extent(solid, fray_times(axis, -1)),
                                solid_extent(solid, axis)};
        buffer_append(&solid->shadows, &shadow, sizeof shadow);
    }
}

// Two convex shapes that are apart, are so along a face's normal or across an edge of each.
static void cast_shadows(struct solid *solid) {
    for (int i = 0; i < 3; i++) {
        cast_shadow(solid, AXES[i]);
    }
    const fray_vector *corners = BUFFER_ITEMS(&solid->corners, fray_vector);
    for (size_t face = 0; face < BUFFER_COUNT(&solid->sizes, uint32_t); face++) {
        uint32_t size = BUFFER_ITEMS(&solid->sizes, uint32_t)[face];
        fray_vector normal = {0};
        for (uint32_t at = 0; at < size; at++) {
            fray_vector edge = fray_subtract(corners[(at + 1) % size], corners[at]);
            normal = fray_add(normal, fray_cross(fray_subtract(corners[at], corners[0]), edge));
            for (int i = 0; i < 3; i++) {
                cast_shadow(solid, fray_cross(edge, AXES[i]));
            }
        }
        cast_shadow(solid, normal);
        corners += size;
    }
}

struct overlap solid_overlap(struct solid *solid, struct sweep sweep, double margin) {
    if (!boxes_are_near(solid->bounds, box_union(sweep.box, box_moved(sweep.box, sweep.move)), 1)) {
        return (struct overlap){false};
    }
    if (solid->shadows.size == 0) {
        cast_shadows(solid);
    }
    struct overlap overlap = {true, 0, 1};
    for (size_t i = 0; overlap.exists && i < BUFFER_COUNT(&solid->shadows, struct shadow); i++) {
        const struct shadow *shadow = &BUFFER_ITEMS(&solid->shadows, struct shadow)[i];
        double apart =
            (shadow->low + shadow->high) / 2 - fray_dot(shadow->axis, box_centre(sweep.box));
        double reach = (shadow->high - shadow->low) / 2 + margin +
                       fray_dot(vector_abs(shadow->axis), box_reach(sweep.box));
        reach = greater(reach, 1e-7); // A facet cannot shrink, and must still stop a point.
        double speed = fray_dot(shadow->axis, sweep.move);
        if (speed != 0) {
            overlap.from = greater(overlap.from, apart / speed - reach / fabs(speed));
            overlap.to = lesser(overlap.to, apart / speed + reach / fabs(speed));
        }
        overlap.exists = speed != 0 ? overlap.from <= overlap.to : fabs(apart) <= reach;
    }
    return overlap;
}
