#include "assets/space/polygon.h"

#include <math.h>

// A point this near a plane is on it.
static const double THICKNESS = 1.0 / 1024;

static void add_point(struct polygon *polygon, fray_vector point) {
    if (polygon->count < POLYGON_MAX_POINTS) {
        polygon->points[polygon->count++] = point;
    }
}

fray_vector polygon_area(const fray_vector *points, uint32_t count) {
    fray_vector area = {0};
    for (uint32_t i = 2; i < count; i++) {
        area = fray_add(area, fray_cross(fray_subtract(points[i - 1], points[0]),
                                         fray_subtract(points[i], points[0])));
    }
    return area;
}

void polygon_cut(struct polygon *polygon, struct plane plane) {
    double heights[POLYGON_MAX_POINTS];
    bool is_cut = false;
    uint32_t count = polygon->count;
    for (uint32_t i = 0; i < count; i++) {
        double height = plane_height(plane, polygon->points[i]);
        heights[i] = fabs(height) > THICKNESS ? height : 0;
        is_cut = is_cut || heights[i] > 0;
    }
    if (!is_cut) {
        return;
    }
    fray_vector points[POLYGON_MAX_POINTS];
    memcpy(points, polygon->points, count * sizeof *points);
    polygon->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = i + 1 < count ? i + 1 : 0;
        if (heights[i] <= 0) {
            add_point(polygon, points[i]);
        }
        if (heights[i] * heights[next] < 0) {
            add_point(polygon, fray_along(points[i], fray_subtract(points[next], points[i]),
                                          heights[i] / (heights[i] - heights[next])));
        }
    }
    polygon->count = polygon->count >= 3 ? polygon->count : 0;
}

// A square on the plane that reaches beyond any level.
static void cover(struct polygon *polygon, struct plane plane) {
    fray_vector aside =
        fabs(plane.normal.z) > 0.5 ? (fray_vector){1, 0, 0} : (fray_vector){0, 0, 1};
    fray_vector across =
        fray_times(fray_unit(fray_cross(aside, plane.normal)), 4 * SPACE_MAX_LENGTH);
    fray_vector along = fray_cross(plane.normal, across);
    fray_vector centre = fray_times(plane.normal, plane.distance);
    polygon->count = 4;
    polygon->points[0] = fray_subtract(fray_subtract(centre, across), along);
    polygon->points[1] = fray_subtract(fray_add(centre, across), along);
    polygon->points[2] = fray_add(fray_add(centre, across), along);
    polygon->points[3] = fray_add(fray_subtract(centre, across), along);
}

static bool are_alike(struct plane first, struct plane second) {
    return fray_dot(first.normal, second.normal) > 1 - 1e-12 &&
           fabs(first.distance - second.distance) < THICKNESS;
}

void polygon_of_side(struct polygon *polygon, const struct plane *sides, uint32_t count,
                     uint32_t side) {
    cover(polygon, sides[side]);
    for (uint32_t i = 0; i < count && polygon->count > 0; i++) {
        if (!are_alike(sides[i], sides[side])) {
            polygon_cut(polygon, sides[i]);
        } else if (i < side) {
            polygon->count = 0;
        }
    }
}
