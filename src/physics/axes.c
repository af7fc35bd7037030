// From angles to directions. It has its own sine, which is quick and needs no C library.
#include "fray/vector.h"

static const double RADIANS_PER_DEGREE = 0x1.1df46a2529d39p-6;

struct turn {
    double sine, cosine;
};

// 1 - x^2/(n (n+1)) (1 - x^2/((n+2) (n+3)) (...)): the cosine for n = 1, sin(x)/x for n = 2.
static double series(double square, int first) {
    double sum = 1;
    for (int n = first + 14; n >= first; n -= 2) {
        sum = 1 - square * (1.0 / (n * (n + 1))) * sum;
    }
    return sum;
}

// Whole quarter turns are taken off in degrees, so those come out exact.
static struct turn turn_of(double degrees) {
    double quarters = __builtin_floor(degrees / 90 + 0.5);
    double rest = (degrees - quarters * 90) * RADIANS_PER_DEGREE;
    struct turn turn = {0, 1};
    if (rest != 0) {
        turn = (struct turn){rest * series(rest * rest, 2), series(rest * rest, 1)};
    }
    double quadrant = quarters - 4 * __builtin_floor(quarters / 4);
    if (quadrant == 1 || quadrant == 3) {
        turn = (struct turn){turn.cosine, 0 - turn.sine};
    }
    return quadrant >= 2 ? (struct turn){0 - turn.sine, 0 - turn.cosine} : turn;
}

fray_axes fray_axes_of(fray_vector angles) {
    struct turn pitch = turn_of(angles.x);
    struct turn yaw = turn_of(angles.y);
    struct turn roll = turn_of(angles.z);
    fray_vector ahead = {yaw.cosine, yaw.sine, 0};
    fray_vector left = {0 - yaw.sine, yaw.cosine, 0};
    fray_vector above = {0, 0, 1};
    fray_vector up = fray_along(fray_times(above, pitch.cosine), ahead, pitch.sine);
    return (fray_axes){
        .forward = fray_along(fray_times(ahead, pitch.cosine), above, -pitch.sine),
        .left = fray_along(fray_times(left, roll.cosine), up, roll.sine),
        .up = fray_along(fray_times(up, roll.cosine), left, -roll.sine),
    };
}
