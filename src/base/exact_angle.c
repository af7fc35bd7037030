// Trigonometry with the same bits on every machine: Taylor series whose leading terms are wide.
#include "fray/math.h"

#include <math.h>

#include "base/wide.h"

static const struct wide HALF_PI = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const double HALF_PI_REST = -0x1.f1976b7ed8fbcp-110;
static const struct wide ONE = {1, 0};

// An angle as a number of quarter turns, from 0 to 3, and a rest of at most an eighth of a turn.
struct reduced {
    int quarters;
    struct wide rest;
};

static struct reduced reduce(double angle) {
    // Neighbouring angles this large are a good part of a turn apart: sameness is all that is left.
    if (fabs(angle) > 0x1p45) {
        angle = fmod(angle, 4 * HALF_PI.high);
    }
    double quarters = floor(angle / HALF_PI.high + 0.5);
    struct wide rest = wide_add(wide_of(angle), wide_product(-quarters, HALF_PI.high));
    rest = wide_add(rest, wide_product(-quarters, HALF_PI.low));
    rest = wide_add(rest, wide_of(-quarters * HALF_PI_REST));
    return (struct reduced){(int)((long long)quarters & 3), rest};
}

// 1 - x^2/(n (n+1)) (1 - x^2/((n+2) (n+3)) (...)): the cosine for n = 1, sin(x)/x for n = 2.
static struct wide alternating_series(struct wide x, int first) {
    struct wide square = wide_multiply(x, x);
    double tail = 0;
    for (int n = first + 18; n > first; n -= 2) {
        tail = square.high * (1.0 / (n * (n + 1))) * (1 - tail);
    }
    struct wide term = wide_divide(square, wide_of(-first * (first + 1)));
    return wide_add(ONE, wide_multiply(term, wide_sum(1, -tail)));
}

static struct wide sine_of(struct reduced angle, int extra_quarters) {
    int quarters = angle.quarters + extra_quarters;
    struct wide sine = quarters & 1 ? alternating_series(angle.rest, 1)
                                    : wide_multiply(angle.rest, alternating_series(angle.rest, 2));
    return quarters & 2 ? wide_negate(sine) : sine;
}

double fray_sin(double angle) {
    if (!isfinite(angle)) {
        return NAN;
    }
    return angle == 0 ? angle : sine_of(reduce(angle), 0).high;
}

double fray_cos(double angle) {
    return isfinite(angle) ? sine_of(reduce(angle), 1).high : NAN;
}

double fray_tan(double angle) {
    if (!isfinite(angle)) {
        return NAN;
    }
    struct reduced reduced = reduce(angle);
    return angle == 0 ? angle : wide_divide(sine_of(reduced, 0), sine_of(reduced, 1)).high;
}

static struct wide square_root(struct wide number) {
    double root = sqrt(number.high);
    if (root == 0) {
        return wide_of(0);
    }
    return wide_sum(root, wide_add(number, wide_product(-root, root)).high / (2 * root));
}

// For a slope from 0 to 1. Halving the angle twice makes the series short.
static struct wide arctangent(struct wide slope) {
    double scale = 1;
    while (slope.high > 0.2) {
        struct wide secant = square_root(wide_add(ONE, wide_multiply(slope, slope)));
        slope = wide_divide(slope, wide_add(ONE, secant));
        scale *= 2;
    }
    double square = slope.high * slope.high;
    double tail = 0;
    for (int n = 27; n >= 3; n -= 2) {
        tail = square * (1.0 / n - tail);
    }
    return wide_multiply(slope, wide_sum(scale, -scale * tail));
}

// The angle of a point whose coordinates are not negative, mirrored to the left if need be.
static double angle_of(struct wide y, struct wide x, int left) {
    struct wide angle = wide_of(0);
    if (y.high > x.high) {
        angle = wide_add(HALF_PI, wide_negate(arctangent(wide_divide(x, y))));
    } else if (y.high > 0) {
        angle = arctangent(wide_divide(y, x));
    }
    return left ? wide_add(wide_add(HALF_PI, HALF_PI), wide_negate(angle)).high : angle.high;
}

double fray_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    double rise = fabs(y);
    double run = fabs(x);
    if (isinf(rise) || isinf(run)) {
        rise = isinf(rise) ? 1 : 0;
        run = isinf(run) ? 1 : 0;
    }
    if (x > 0 && rise * 0x1p60 < run) {
        return copysign(rise / run, y); // The angle is its own slope, which may be subnormal.
    }
    int size; // Wide products overflow early, so the point is brought near the unit circle.
    frexp(rise > run ? rise : run, &size);
    double angle = angle_of(wide_of(ldexp(rise, -size)), wide_of(ldexp(run, -size)), signbit(x));
    return copysign(angle, y);
}

static struct wide other_side(double side) {
    return square_root(wide_multiply(wide_sum(1, side), wide_sum(1, -side)));
}

double fray_asin(double sine) {
    if (!(fabs(sine) <= 1)) {
        return NAN;
    }
    return copysign(angle_of(wide_of(fabs(sine)), other_side(sine), 0), sine);
}

double fray_acos(double cosine) {
    if (!(fabs(cosine) <= 1)) {
        return NAN;
    }
    return angle_of(other_side(cosine), wide_of(fabs(cosine)), cosine < 0);
}
