#include "assets/map/projection.h"

#include <math.h>

#include "assets/level.h"

static const double TINY = 1e-6;

struct projection projection_standard(fray_vector normal, double degrees, const double offsets[2]) {
    fray_vector lean = vector_abs(normal);
    bool is_floor = lean.z + TINY >= greater(lean.x, lean.y);
    bool faces_x = !is_floor && lean.x + TINY >= lean.y;
    fray_vector right = {!faces_x, faces_x, 0};
    fray_vector up = {0, is_floor, !is_floor};
    fray_vector turn = level_turn((fray_vector){1, 0, 0}, degrees);
    return (struct projection){
        .across = {fray_along(fray_times(right, turn.x), up, turn.y), offsets[0]},
        .down = {fray_along(fray_times(right, turn.y), up, -turn.x), offsets[1]},
    };
}

static fray_vector scaled(fray_vector way, double scale) {
    return fabs(scale) < TINY ? way : fray_times(way, 1 / scale);
}

void projection_scale(struct projection *projection, const double scales[2]) {
    projection->across.way = scaled(projection->across.way, scales[0]);
    projection->down.way = scaled(projection->down.way, scales[1]);
}
