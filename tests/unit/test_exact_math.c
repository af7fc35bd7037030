// Exact maths, against the C library's long double functions, which carry 11 bits or more to spare.
#include "unit.h"

#include <float.h>
#include <math.h>

#include "fray/math.h"
#include "fray/vector.h"

enum {
    SAMPLES = 20000
};

static const double SPECIAL[] = {0.0, -0.0, 1,    -1,    2,        -2,        3,   -3,
                                 0.5, -0.5, 1e-9, -1e-9, INFINITY, -INFINITY, NAN, DBL_TRUE_MIN};

static bool is_within_one_ulp(double got, long double exact) {
    double rounded = (double)exact;
    if (isnan(rounded)) {
        return isnan(got);
    }
    if (isinf(rounded) || exact == 0) {
        return got == rounded && !signbit(got) == !signbit(rounded);
    }
    return fabsl(got - exact) <= nextafter(fabs(rounded), INFINITY) - fabs(rounded);
}

static void assert_within_ulp(const char *name, double x, double y, double got, long double exact) {
    if (!is_within_one_ulp(got, exact)) {
        FAIL("%s of %a, %a is %La, not %a", name, x, y, exact, got);
    }
}

// Every binary order of magnitude from 2^low to 2^high is as likely as any other.
static double draw_magnitude(struct random *random, int low, int high) {
    return ldexp(draw_between(random, 1, 2), (int)floor(draw_between(random, low, high)));
}

static double draw_signed(struct random *random, int low, int high) {
    return draw_magnitude(random, low, high) * (random_below(random, 2) ? 1 : -1);
}

static const struct function {
    const char *name;
    double (*ours)(double);
    long double (*reference)(long double);
    int low, high; // The orders of magnitude to try.
} FUNCTIONS[] = {
    {"sin", fray_sin, sinl, -30, 30},     {"cos", fray_cos, cosl, -30, 30},
    {"tan", fray_tan, tanl, -30, 30},     {"asin", fray_asin, asinl, -8, 0},
    {"asin", fray_asin, asinl, -1074, 2}, {"acos", fray_acos, acosl, -8, 0},
    {"acos", fray_acos, acosl, -60, 2},   {"exp", fray_exp, expl, -30, 11},
    {"ln", fray_ln, logl, -1, 1},         {"ln", fray_ln, logl, -1074, 1024},
};

static void check_function(const struct function *function, double x) {
    assert_within_ulp(function->name, x, 0, function->ours(x), function->reference(x));
}

static void functions_of_one_number_are_within_one_ulp(void **state) {
    struct random random = seeded("one number");
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        const struct function *function = &FUNCTIONS[i];
        for (int sample = 0; sample < SAMPLES; sample++) {
            check_function(function, draw_signed(&random, function->low, function->high));
        }
    }
}

static void angles_beside_a_quarter_turn_keep_their_precision(void **state) {
    struct random random = seeded("quarter turns");
    for (int sample = 0; sample < SAMPLES; sample++) {
        double angle = (double)(floor(draw_magnitude(&random, 0, 29)) * M_PI_2l);
        assert_within_ulp("sin", angle, 0, fray_sin(angle), sinl(angle));
        assert_within_ulp("cos", angle, 0, fray_cos(angle), cosl(angle));
        assert_within_ulp("tan", angle, 0, fray_tan(angle), tanl(angle));
    }
}

static void enormous_angles_stay_on_the_unit_circle(void **state) {
    struct random random = seeded("enormous");
    for (int sample = 0; sample < SAMPLES; sample++) {
        double angle = draw_signed(&random, 30, 1024);
        assert_true(fabs(hypot(fray_sin(angle), fray_cos(angle)) - 1) < 1e-15);
    }
}

static void atan2_is_within_one_ulp(void **state) {
    struct random random = seeded("atan2");
    for (int sample = 0; sample < SAMPLES; sample++) {
        int reach = sample % 2 ? 4 : 1023;
        double y = draw_signed(&random, -reach, reach);
        double x = draw_signed(&random, -reach, reach);
        assert_within_ulp("atan2", y, x, fray_atan2(y, x), atan2l(y, x));
    }
}

static void pow_is_within_one_ulp_from_underflow_to_overflow(void **state) {
    struct random random = seeded("pow");
    for (int sample = 0; sample < SAMPLES; sample++) {
        int reach = sample % 2 ? 1 : 1023;
        double base = draw_magnitude(&random, -reach, reach);
        double power = draw_between(&random, -760, 720) / log(base);
        assert_within_ulp("pow", base, power, fray_pow(base, power), powl(base, power));
    }
}

static void logarithms_are_within_one_ulp_in_any_base(void **state) {
    struct random random = seeded("logarithm");
    for (int sample = 0; sample < SAMPLES; sample++) {
        double number = draw_magnitude(&random, -100, 100);
        double base = draw_magnitude(&random, -4, 8);
        assert_within_ulp("log", number, base, fray_logarithm(number, base),
                          logl(number) / logl(base));
    }
}

static void zeros_infinities_and_nan_follow_the_c_standard(void **state) {
    for (size_t i = 0; i < COUNT_OF(SPECIAL); i++) {
        double x = SPECIAL[i];
        for (size_t j = 0; j < COUNT_OF(FUNCTIONS); j++) {
            check_function(&FUNCTIONS[j], x);
        }
        for (size_t j = 0; j < COUNT_OF(SPECIAL); j++) {
            double y = SPECIAL[j];
            assert_within_ulp("atan2", x, y, fray_atan2(x, y), atan2l(x, y));
            assert_within_ulp("pow", x, y, fray_pow(x, y), powl(x, y));
        }
    }
}

static void whole_powers_and_their_logarithms_are_exact(void **state) {
    for (int base = 2; base <= 1000; base++) {
        int power = 1;
        for (int64_t product = base; product <= INT64_C(1) << 53; product *= base, power++) {
            double exact = (double)product;
            assert_true(fray_pow(base, power) == exact);
            assert_true(fray_pow(-base, power) == (power % 2 ? -exact : exact));
            assert_true(fray_logarithm(exact, base) == power);
        }
        assert_true(fray_pow(base * base, 0.5) == base);
    }
}

static void every_power_of_two_is_exact(void **state) {
    for (int power = -1074; power <= 1023; power++) {
        assert_true(fray_pow(2, power) == ldexp(1, power));
        assert_true(fray_logarithm(ldexp(1, power), 2) == power);
    }
}

static void axes_agree_with_the_c_library(void **state) {
    struct random random = seeded("axes");
    for (int i = 0; i < 10000; i++) {
        double pitch = draw_between(&random, -7, 7);
        double yaw = draw_between(&random, -7, 7);
        double roll = draw_between(&random, -7, 7);
        fray_axes axes = fray_axes_of(fray_times((fray_vector){pitch, yaw, roll}, 180 / M_PI));
        fray_vector forward = {cos(pitch) * cos(yaw), cos(pitch) * sin(yaw), -sin(pitch)};
        assert_true(fray_length(fray_subtract(axes.forward, forward)) < 1e-14);
        assert_true(fabs(axes.left.z - sin(roll) * cos(pitch)) < 1e-14);
        assert_true(fray_length(fray_subtract(fray_cross(forward, axes.left), axes.up)) < 1e-14);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_of_one_number_are_within_one_ulp),
        cmocka_unit_test(angles_beside_a_quarter_turn_keep_their_precision),
        cmocka_unit_test(enormous_angles_stay_on_the_unit_circle),
        cmocka_unit_test(atan2_is_within_one_ulp),
        cmocka_unit_test(pow_is_within_one_ulp_from_underflow_to_overflow),
        cmocka_unit_test(logarithms_are_within_one_ulp_in_any_base),
        cmocka_unit_test(zeros_infinities_and_nan_follow_the_c_standard),
        cmocka_unit_test(whole_powers_and_their_logarithms_are_exact),
        cmocka_unit_test(every_power_of_two_is_exact),
        cmocka_unit_test(axes_agree_with_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
