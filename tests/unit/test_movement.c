// Player movement, against the figures of QuakeWorld and Quake 2, in rooms made of a few brushes.
#include "unit.h"

#include <math.h>

#include "assets/space/clip_builder.h"
#include "physics/movement.h"

enum {
    RATE = 60,
    FAR = 50000,
    FEET = 24, // Below the origin.
};

#define FOR_EACH_STYLE for (enum movement_style style = 0; style < MOVEMENT_STYLE_COUNT; style++)

// The floor's top is at 0, and a player starts on it, at the origin, facing +x.
struct yard {
    struct clip_builder builder;
    struct arena arena;
    struct clip clip;
    struct movement_rules rules;
    struct motion motion;
    struct movement_report report;
    double highest; // That its feet have been.
};

// A box, less what is in front of a plane if one is given.
static void add_brush(struct yard *yard, fray_box box, uint32_t contents, const struct plane *cut) {
    const struct plane sides[] = {
        {{1, 0, 0}, box.maxs.x},
        {{0, 1, 0}, box.maxs.y},
        {{0, 0, 1}, box.maxs.z},
        {{-1, 0, 0}, -box.mins.x},
        {{0, -1, 0}, -box.mins.y},
        {{0, 0, -1}, -box.mins.z},
        cut ? *cut : (struct plane){.distance = 0},
    };
    struct hull hull = {0};
    assert_null(hull_of_brush(&hull, sides, cut ? 7 : 6));
    clip_builder_add(&yard->builder, 0, &hull, contents);
    hull_free(&hull);
    yard->clip = clip_builder_finish(&yard->builder, 1, &yard->arena);
}

// Across the whole yard.
static void add_slab(struct yard *yard, double near, double far, double bottom, double top,
                     uint32_t contents) {
    add_brush(yard, (fray_box){{near, -FAR, bottom}, {far, FAR, top}}, contents, NULL);
}

static void add_ramp(struct yard *yard, double degrees) {
    fray_vector normal = {-sin(degrees * M_PI / 180), 0, cos(degrees * M_PI / 180)};
    add_brush(yard, (fray_box){{100, -999, 0}, {5000, 999, 9000}}, FRAY_CONTENTS_SOLID,
              &(struct plane){normal, normal.x * 100});
}

static struct yard yard_of(enum movement_style style) {
    struct yard yard = {.rules = movement_rules_of(style, RATE), .motion.origin.z = FEET};
    add_slab(&yard, -FAR, FAR, -64, 0, FRAY_CONTENTS_SOLID);
    return yard;
}

static void yard_free(struct yard *yard) {
    clip_builder_free(&yard->builder);
    arena_free(&yard->arena);
}

static double feet_of(const struct yard *yard) {
    return yard->motion.origin.z - FEET;
}

static double speed_of(const struct yard *yard) {
    return hypot(yard->motion.velocity.x, yard->motion.velocity.y);
}

static void hold(struct yard *yard, struct movement_command command, int ticks) {
    struct obstacle world = {.clip = &yard->clip};
    for (int i = 0; i < ticks; i++) {
        movement_run(&yard->rules, (struct space){&world, 1}, &command, &yard->motion,
                     &yard->report);
        yard->highest = fmax(yard->highest, feet_of(yard));
    }
}

#define HOLD(yard, ticks, ...) hold(yard, (struct movement_command){__VA_ARGS__}, ticks)

static void top_speed_is_320_and_300_whichever_way_it_runs(void **state) {
    static const double SPEEDS[] = {320, 300};
    FOR_EACH_STYLE {
        struct yard yard = yard_of(style);
        HOLD(&yard, RATE, .forward = 1, .pitch = 80);
        assert_near(yard.motion.velocity.x, SPEEDS[style], 0.01);
        HOLD(&yard, 4 * RATE, .forward = 1, .side = 1, .yaw = 45);
        assert_near(yard.motion.velocity.x, SPEEDS[style], 0.01);
        HOLD(&yard, RATE, .forward = 1, .crouch = true);
        assert_near(speed_of(&yard), 100, 0.01);
        HOLD(&yard, RATE, 0);
        assert_true(speed_of(&yard) == 0);
        yard_free(&yard);
    }
}

static void a_jump_rises_45_units_at_any_tick_rate_and_needs_a_new_press(void **state) {
    static const int RATES[] = {20, 60, 125};
    FOR_EACH_STYLE {
        for (size_t i = 0; i < COUNT_OF(RATES); i++) {
            struct yard yard = yard_of(style);
            yard.rules.tick_rate = RATES[i];
            HOLD(&yard, RATES[i], .jump = true);
            assert_near(yard.highest, 270.0 * 270 / (2 * 800), 0.3);
            yard.highest = 0;
            HOLD(&yard, RATES[i], .jump = true);
            assert_near(yard.highest, 0, 0.1);
            yard_free(&yard);
        }
    }
}

// Hops for five seconds, always pushing sideways at an angle to its velocity.
static double speed_after_strafing(struct yard *yard, double angle) {
    HOLD(yard, RATE, .forward = 1);
    for (int tick = 0; tick < 5 * RATE; tick++) {
        double heading = atan2(yard->motion.velocity.y, yard->motion.velocity.x) * 180 / M_PI;
        HOLD(yard, 1, .side = -1, .yaw = heading + angle - 90,
             .jump = yard->motion.flags & MOTION_GROUNDED);
    }
    return speed_of(yard);
}

static void strafe_jumping_gains_speed(void **state) {
    struct yard yard = yard_of(MOVEMENT_QUAKEWORLD);
    assert_near(speed_after_strafing(&yard, 90), sqrt(320 * 320 + 5 * RATE * 30 * 30), 1);
    yard.motion = (struct motion){.origin.z = FEET};
    yard.rules.options[MOVEMENT_AIR_ACCELERATE] = 0;
    assert_near(speed_after_strafing(&yard, 90), sqrt(320 * 320 + 5 * RATE * pow(320.0 / RATE, 2)),
                1);
    yard_free(&yard);
}

static void eighteen_units_is_a_step_and_nineteen_a_wall(void **state) {
    FOR_EACH_STYLE {
        for (int height = 18; height <= 19; height++) {
            struct yard yard = yard_of(style);
            add_slab(&yard, 100, FAR, 0, height, FRAY_CONTENTS_SOLID);
            HOLD(&yard, RATE, .forward = 1, .yaw = 20);
            assert_near(feet_of(&yard), height == 18 ? 18 : 0, 0.04);
            assert_int_equal(yard.motion.origin.x > 100 - 16, height == 18);
            assert_true(yard.motion.origin.y > 60); // A wall only takes what goes into it.
            yard_free(&yard);
        }
    }
}

static void a_slope_of_45_degrees_is_ground_and_one_of_47_is_not(void **state) {
    FOR_EACH_STYLE {
        for (int degrees = 45; degrees <= 47; degrees += 2) {
            struct yard yard = yard_of(style);
            add_ramp(&yard, degrees);
            HOLD(&yard, 6 * RATE, .forward = 1);
            HOLD(&yard, 3 * RATE, 0);
            assert_true(degrees == 45 ? feet_of(&yard) > 150 : feet_of(&yard) < 1);
            fray_vector resting = yard.motion.origin;
            HOLD(&yard, RATE, 0);
            assert_true(fray_same(yard.motion.origin, resting));
            yard_free(&yard);
        }
    }
}

static void it_crawls_under_a_beam_and_stands_only_beyond_it(void **state) {
    struct yard yard = yard_of(MOVEMENT_QUAKEWORLD);
    add_slab(&yard, 50, 300, 29, 99, FRAY_CONTENTS_SOLID);
    HOLD(&yard, RATE, .forward = 1);
    assert_near(yard.motion.origin.x, 50 - 16 - TRACE_GAP, 0.001);
    HOLD(&yard, RATE, .forward = 1, .crouch = true);
    HOLD(&yard, RATE, .forward = 1);
    assert_true(yard.motion.flags & MOTION_CROUCHED);
    HOLD(&yard, 2 * RATE, .forward = 1);
    assert_false(yard.motion.flags & MOTION_CROUCHED);
    yard_free(&yard);
}

static void a_swimmer_is_slower_sinks_and_jumps_out_at_a_bank(void **state) {
    static const double SPEEDS[] = {320 * 0.7, 300 * 0.5};
    FOR_EACH_STYLE {
        struct yard yard = yard_of(style);
        add_slab(&yard, -FAR, 600, 0, 400, FRAY_CONTENTS_WATER);
        add_slab(&yard, 600, FAR, 0, 404, FRAY_CONTENTS_SOLID);
        yard.motion.origin.z = 300;
        yard.rules.options[MOVEMENT_WATER_FRICTION] = 1;
        HOLD(&yard, RATE, .forward = 1);
        assert_int_equal(yard.report.immersion, IMMERSION_EYES);
        assert_near(speed_of(&yard), SPEEDS[style], 0.01);
        HOLD(&yard, RATE, 0);
        assert_near(yard.motion.velocity.z, -60 * SPEEDS[style] / (style ? 300 : 320), 0.01);
        yard.rules = movement_rules_of(style, RATE);
        HOLD(&yard, 8 * RATE, .forward = 1, .jump = true);
        HOLD(&yard, RATE, 0);
        assert_near(feet_of(&yard), 404, 0.04);
        yard_free(&yard);
    }
}

static void a_ladder_is_climbed_held_and_left_at_its_top(void **state) {
    FOR_EACH_STYLE {
        struct yard yard = yard_of(style);
        add_slab(&yard, 50, FAR, 0, 400, FRAY_CONTENTS_SOLID | FRAY_CONTENTS_LADDER);
        HOLD(&yard, RATE, .forward = 1);
        double height = feet_of(&yard);
        assert_true(height > 150);
        HOLD(&yard, RATE, 0);
        assert_near(feet_of(&yard), height, 0.001);
        HOLD(&yard, RATE / 2, .forward = -1);
        assert_near(feet_of(&yard), height - 100, 0.1);
        HOLD(&yard, 3 * RATE, .forward = 1);
        assert_near(feet_of(&yard), 400, 0.04);
        assert_true(yard.motion.origin.x > 100);
        yard_free(&yard);
    }
}

static int ticks_until_it_can_jump(enum movement_style style, double height) {
    struct yard yard = yard_of(style);
    yard.motion.origin.z += height;
    while (!(yard.motion.flags & MOTION_GROUNDED)) {
        HOLD(&yard, 1, 0);
    }
    assert_near(yard.report.landing_speed, sqrt(2 * 800 * height), 20);
    int ticks = -1;
    for (; !yard.report.jumped; ticks++) {
        HOLD(&yard, 1, .jump = true);
    }
    yard_free(&yard);
    return ticks;
}

static void only_quake2_pauses_after_a_hard_landing(void **state) {
    assert_int_equal(ticks_until_it_can_jump(MOVEMENT_QUAKEWORLD, 200), 0);
    assert_int_equal(ticks_until_it_can_jump(MOVEMENT_QUAKE2, 20), 0);
    assert_int_equal(ticks_until_it_can_jump(MOVEMENT_QUAKE2, 50), 9);   // 144 ms.
    assert_int_equal(ticks_until_it_can_jump(MOVEMENT_QUAKE2, 200), 12); // 200 ms.
}

static void only_quakeworld_brakes_harder_at_an_edge(void **state) {
    static const double FRICTIONS[] = {4 * 2, 6};
    FOR_EACH_STYLE {
        struct yard yard = yard_of(style);
        add_slab(&yard, -99, 0, 0, 100, FRAY_CONTENTS_SOLID);
        yard.motion = (struct motion){{5, 0, 100 + FEET}, .velocity.x = 120};
        HOLD(&yard, 1, 0);
        assert_near(speed_of(&yard), 120 * (1 - FRICTIONS[style] / RATE), 0.001);
        yard_free(&yard);
    }
}

static void a_spectator_flies_through_walls_at_500(void **state) {
    struct yard yard = yard_of(MOVEMENT_QUAKEWORLD);
    yard.motion.flags = MOTION_SPECTATING;
    HOLD(&yard, RATE, .forward = 1, .pitch = 30);
    assert_near(fray_length(yard.motion.velocity), 500, 0.01);
    assert_near(yard.motion.velocity.z, -250, 0.01);
    assert_true(feet_of(&yard) < -100);
    yard_free(&yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(top_speed_is_320_and_300_whichever_way_it_runs),
        cmocka_unit_test(a_jump_rises_45_units_at_any_tick_rate_and_needs_a_new_press),
        cmocka_unit_test(strafe_jumping_gains_speed),
        cmocka_unit_test(eighteen_units_is_a_step_and_nineteen_a_wall),
        cmocka_unit_test(a_slope_of_45_degrees_is_ground_and_one_of_47_is_not),
        cmocka_unit_test(it_crawls_under_a_beam_and_stands_only_beyond_it),
        cmocka_unit_test(a_swimmer_is_slower_sinks_and_jumps_out_at_a_bank),
        cmocka_unit_test(a_ladder_is_climbed_held_and_left_at_its_top),
        cmocka_unit_test(only_quake2_pauses_after_a_hard_landing),
        cmocka_unit_test(only_quakeworld_brakes_harder_at_an_edge),
        cmocka_unit_test(a_spectator_flies_through_walls_at_500),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
