#include "assets/space/hull.h"

#include <math.h>

#include "base/memory.h"
#include "physics/clip.h"

static const double LEAST_LENGTH = 1.0 / 256; // Of a bevelled edge, and of a facet's area.
static const double BEVEL_SLACK = 1.0 / 128;  // How far a corner may stand out beyond an edge.
static const double SAME_WAY = 1 - 1e-9;

static void clear(struct hull *hull) {
    hull->faces.size = 0;
    hull->points.size = 0;
    hull->bounds = (fray_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static void add_face(struct hull *hull, struct plane plane, uint32_t side,
                     const fray_vector *points, uint32_t count) {
    struct hull_face face = {plane, side, (uint32_t)BUFFER_COUNT(&hull->points, fray_vector),
                             count};
    buffer_append(&hull->faces, &face, sizeof face);
    buffer_append(&hull->points, points, count * sizeof *points);
    for (uint32_t i = 0; i < count; i++) {
        hull->bounds = box_union(hull->bounds, (fray_box){points[i], points[i]});
    }
}

static bool is_in_range(const struct hull *hull) {
    fray_vector far = fray_add(vector_abs(box_centre(hull->bounds)), box_reach(hull->bounds));
    return far.x <= SPACE_MAX_LENGTH && far.y <= SPACE_MAX_LENGTH && far.z <= SPACE_MAX_LENGTH;
}

const char *hull_of_brush(struct hull *hull, const struct plane *sides, uint32_t count) {
    _Static_assert(BRUSH_MAX_SIDES == 1024 && POLYGON_MAX_POINTS == 128 &&
                       SPACE_MAX_LENGTH == 131072,
                   "the faults name these");
    clear(hull);
    if (count < 4 || count > BRUSH_MAX_SIDES) {
        return count < 4 ? "it has fewer than four sides" : "it has more than 1024 sides";
    }
    for (uint32_t i = 0; i < count; i++) {
        struct polygon polygon;
        polygon_of_side(&polygon, sides, count, i);
        if (polygon.count == POLYGON_MAX_POINTS) {
            return "a face has more than 127 corners";
        }
        if (polygon.count > 0) {
            add_face(hull, sides[i], i, polygon.points, polygon.count);
        }
    }
    if (hull->faces.size > 0 && !is_in_range(hull)) {
        return "it is not closed, or lies over 131072 units out";
    }
    return BUFFER_COUNT(&hull->faces, struct hull_face) < 4 ? "its sides enclose nothing" : NULL;
}

bool hull_of_facet(struct hull *hull, const fray_vector *points, uint32_t count) {
    fray_vector area = polygon_area(points, count);
    clear(hull);
    if (!(fray_length(area) > LEAST_LENGTH)) {
        return false;
    }
    fray_vector normal = fray_unit(area);
    struct plane front = {normal, -INFINITY};
    struct plane back = {fray_times(normal, -1), -INFINITY};
    for (uint32_t i = 0; i < count; i++) { // It need not be quite flat.
        front.distance = greater(front.distance, fray_dot(front.normal, points[i]));
        back.distance = greater(back.distance, fray_dot(back.normal, points[i]));
    }
    add_face(hull, front, 0, points, count);
    add_face(hull, back, 1, points, 0);
    return is_in_range(hull);
}

struct writing {
    const struct hull *hull;
    struct buffer *planes;
    size_t first; // This hull's first plane there.
};

// Its bounds stand for the planes that face along an axis.
static bool is_new(const struct writing *writing, fray_vector normal) {
    if (greater(fabs(normal.x), greater(fabs(normal.y), fabs(normal.z))) > 1 - 1e-14) {
        return false;
    }
    const struct clip_plane *planes = BUFFER_ITEMS(writing->planes, struct clip_plane);
    for (size_t i = writing->first; i < BUFFER_COUNT(writing->planes, struct clip_plane); i++) {
        fray_vector apart = fray_subtract(vector_of_floats(planes[i].normal), normal);
        if (fray_dot(apart, apart) < 1 - SAME_WAY) {
            return false;
        }
    }
    return true;
}

static fray_vector as_floats(fray_vector vector) {
    return (fray_vector){(float)vector.x, (float)vector.y, (float)vector.z};
}

// Lays a plane against the hull, unless the hull reaches further that way than `most`. The distance
// is measured with the normal as it is stored.
static void lay_plane(const struct writing *writing, fray_vector normal, double most) {
    const fray_vector *points = BUFFER_ITEMS(&writing->hull->points, fray_vector);
    size_t count = BUFFER_COUNT(&writing->hull->points, fray_vector);
    fray_vector stored = as_floats(normal);
    double distance = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (fray_dot(normal, points[i]) > most) {
            return;
        }
        distance = greater(distance, fray_dot(stored, points[i]));
    }
    struct clip_plane plane = {{(float)stored.x, (float)stored.y, (float)stored.z},
                               (float)distance};
    buffer_append(writing->planes, &plane, sizeof plane);
}

static void bevel_edge(const struct writing *writing, fray_vector from, fray_vector to) {
    static const fray_vector WAYS[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                       {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    fray_vector edge = fray_subtract(to, from);
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        fray_vector across = fray_cross(edge, WAYS[i]);
        if (fray_dot(across, across) < LEAST_LENGTH * LEAST_LENGTH) {
            continue;
        }
        fray_vector normal = fray_unit(across);
        if (is_new(writing, normal)) {
            lay_plane(writing, normal, fray_dot(normal, from) + BEVEL_SLACK);
        }
    }
}

void hull_write_planes(const struct hull *hull, struct buffer *planes) {
    const struct writing writing = {hull, planes, BUFFER_COUNT(planes, struct clip_plane)};
    const struct hull_face *faces = BUFFER_ITEMS(&hull->faces, struct hull_face);
    size_t count = BUFFER_COUNT(&hull->faces, struct hull_face);
    for (size_t i = 0; i < count; i++) {
        if (is_new(&writing, faces[i].plane.normal)) {
            lay_plane(&writing, faces[i].plane.normal, INFINITY);
        }
    }
    bool is_box = count == 6 && BUFFER_COUNT(planes, struct clip_plane) == writing.first;
    for (size_t i = 0; i < count && !is_box; i++) {
        const fray_vector *points = &BUFFER_ITEMS(&hull->points, fray_vector)[faces[i].first_point];
        for (uint32_t at = 0; at < faces[i].point_count; at++) {
            bevel_edge(&writing, points[at], points[(at + 1) % faces[i].point_count]);
        }
    }
}

void hull_free(struct hull *hull) {
    buffer_free(&hull->faces);
    buffer_free(&hull->points);
}
