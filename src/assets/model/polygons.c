// Cuts a polygon into triangles, by taking one ear off it after another.
#include "assets/model/model.h"

struct outline {
    const fray_vector *points;
    fray_vector normal;
    uint32_t corners[MODEL_MAX_CORNERS]; // Those that are left.
    uint32_t count;
    bool is_no_tip[MODEL_MAX_CORNERS]; // For each point. That holds until it loses a neighbour.
};

// Above 0 if `point` lies to the left of the way from `from` to `to`.
static double side_of(const struct outline *outline, uint32_t from, uint32_t to, uint32_t point) {
    const fray_vector *points = outline->points;
    return fray_dot(outline->normal, fray_cross(fray_subtract(points[to], points[from]),
                                                fray_subtract(points[point], points[from])));
}

static void triangle_at(const struct outline *outline, uint32_t place, uint32_t triangle[3]) {
    for (uint32_t i = 0; i < 3; i++) {
        triangle[i] = outline->corners[(place + i) % outline->count];
    }
}

static bool covers(const struct outline *outline, const uint32_t triangle[3], uint32_t point) {
    for (int i = 0; i < 3; i++) {
        if (fray_same(outline->points[point], outline->points[triangle[i]]) ||
            side_of(outline, triangle[i], triangle[(i + 1) % 3], point) < 0) {
            return false;
        }
    }
    return true;
}

static bool is_ear(struct outline *outline, uint32_t place) {
    uint32_t triangle[3];
    triangle_at(outline, place, triangle);
    bool is_free = !outline->is_no_tip[triangle[1]] &&
                   side_of(outline, triangle[0], triangle[1], triangle[2]) > 0;
    for (uint32_t i = 0; is_free && i < outline->count; i++) {
        is_free = !covers(outline, triangle, outline->corners[i]);
    }
    outline->is_no_tip[triangle[1]] = !is_free;
    return is_free;
}

void model_cut_polygon(const fray_vector *points, uint32_t count, uint32_t (*triangles)[3]) {
    struct outline outline = {points, .count = count};
    for (uint32_t i = 0; i < count; i++) {
        outline.corners[i] = i;
        outline.normal = fray_add(outline.normal, fray_cross(points[i], points[(i + 1) % count]));
    }
    for (; outline.count >= 3; outline.count--) {
        uint32_t place = 0;
        while (place < outline.count && !is_ear(&outline, place)) {
            place++; // One that crosses itself may have no ear, and then any corner goes.
        }
        uint32_t *ear = *triangles++;
        triangle_at(&outline, place, ear);
        outline.is_no_tip[ear[0]] = outline.is_no_tip[ear[2]] = false;
        uint32_t tip = (place + 1) % outline.count;
        memmove(&outline.corners[tip], &outline.corners[tip + 1],
                (outline.count - tip - 1) * sizeof *outline.corners);
    }
}
