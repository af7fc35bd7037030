// Exponentials and logarithms with the same bits on every machine. Each is a Taylor series whose
// leading terms are wide, so that a result that can be exact, such as 10^3, is.
#include "fray/math.h"

#include <math.h>

#include "base/wide.h"

static const struct wide LN_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const struct wide THIRD = {0x1.5555555555555p-2, 0x1.5555555555555p-56};
static const struct wide FIFTH = {0x1.999999999999ap-3, -0x1.999999999999ap-57};

// e^x is 2^k e^r, where r is at most half of ln 2.
static double exp_wide(struct wide x) {
    if (x.high > 710) {
        return INFINITY;
    }
    if (x.high < -746) {
        return 0;
    }
    double k = floor(x.high / LN_2.high + 0.5);
    struct wide r = wide_add(x, wide_multiply(LN_2, wide_of(-k)));

    // 1 + r (1 + r/2 (1 + r/3 (...))), from the inside out.
    double tail = 0;
    for (int n = 16; n >= 4; n--) {
        tail = r.high * (1.0 / n) * (1 + tail);
    }
    struct wide sum = wide_multiply(wide_sum(1, tail), THIRD);
    sum = wide_add(wide_of(1), wide_multiply(sum, r));
    sum = wide_add(wide_of(1), wide_multiply(sum, (struct wide){r.high / 2, r.low / 2}));
    sum = wide_add(wide_of(1), wide_multiply(sum, r));
    return ldexp(sum.high, (int)k);
}

// For x = 2^k m, ln x is k ln 2 + 2 (s + s^3/3 + s^5/5 + ...), where s is (m - 1) / (m + 1).
static struct wide ln_wide(double x) {
    int k;
    double m = frexp(x, &k);
    if (m < M_SQRT1_2) {
        m *= 2;
        k--;
    }
    struct wide s = wide_divide(wide_of(m - 1), wide_sum(m, 1));
    struct wide square = wide_multiply(s, s);
    double tail = 0;
    for (int n = 29; n >= 7; n -= 2) {
        tail = square.high * (1.0 / n + tail);
    }
    struct wide sum = wide_multiply(square, wide_add(FIFTH, wide_of(tail)));
    sum = wide_add(wide_of(1), wide_multiply(square, wide_add(THIRD, sum)));
    sum = wide_multiply(sum, (struct wide){s.high * 2, s.low * 2});
    return wide_add(wide_multiply(LN_2, wide_of(k)), sum);
}

static int is_positive_finite(double number) {
    return number > 0 && number < INFINITY;
}

double fray_exp(double power) {
    return isnan(power) ? NAN : exp_wide(wide_of(power));
}

double fray_ln(double number) {
    if (is_positive_finite(number)) {
        return ln_wide(number).high;
    }
    if (number == 0) {
        return -INFINITY;
    }
    return number > 0 ? INFINITY : NAN;
}

double fray_logarithm(double number, double base) {
    if (is_positive_finite(number) && is_positive_finite(base) && base != 1) {
        return wide_divide(ln_wide(number), ln_wide(base)).high;
    }
    return fray_ln(number) / fray_ln(base);
}

static double pow_magnitude(double base, double power) {
    if (base == 1) {
        return 1;
    }
    if (!is_positive_finite(base) || fabs(power) > 0x1p70) {
        return (base > 1) == (power > 0) ? INFINITY : 0;
    }
    return power == 0.5 ? sqrt(base) : exp_wide(wide_multiply(ln_wide(base), wide_of(power)));
}

double fray_pow(double base, double power) {
    if (power == 0 || base == 1) {
        return 1;
    }
    if (isnan(base) || isnan(power) || (base < 0 && isfinite(base) && floor(power) != power)) {
        return NAN;
    }
    double magnitude = pow_magnitude(fabs(base), power);
    return signbit(base) && fabs(fmod(power, 2)) == 1 ? -magnitude : magnitude;
}
