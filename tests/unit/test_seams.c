// A runner is not caught by the seams of what is smooth: walls and floors of many pieces.
#include "unit.h"

#include <math.h>

#include "assets/space/clip_builder.h"
#include "physics/movement.h"

enum {
    COURSES = 64,
    WARMING = 40, // Commands, until it is at full speed.
    COMMANDS = 160,
    PIECES = 48,
};

// A course is laid out along +x from the origin, and then turned and moved to anywhere.
struct course {
    struct random random;
    fray_vector origin;
    double yaw;
    struct clip_builder builder;
    struct hull hull;
};

// As a file would hold it, in floats.
static fray_vector placed(const struct course *course, fray_vector point) {
    fray_axes axes = fray_axes_of((fray_vector){0, course->yaw, 0});
    point = fray_add(course->origin, axes_apply(&axes, point));
    return (fray_vector){(float)point.x, (float)point.y, (float)point.z};
}

static void add_triangle(struct course *course, fray_vector first, fray_vector second,
                         fray_vector third) {
    const fray_vector corners[] = {placed(course, first), placed(course, second),
                                   placed(course, third)};
    assert_true(hull_of_facet(&course->hull, corners, 3));
    clip_builder_add(&course->builder, 0, &course->hull, FRAY_CONTENTS_SOLID);
}

static void add_cell(struct course *course, const fray_vector corners[4]) {
    add_triangle(course, corners[0], corners[1], corners[2]);
    add_triangle(course, corners[2], corners[3], corners[0]);
}

static void add_block(struct course *course, fray_box box) {
    fray_axes axes = fray_axes_of((fray_vector){0, course->yaw, 0});
    const fray_vector ways[] = {axes.forward, axes.left, axes.up};
    struct plane sides[6];
    for (int i = 0; i < 6; i++) {
        fray_vector normal = fray_times(ways[i / 2], i % 2 ? 1 : -1);
        sides[i] =
            (struct plane){normal, fray_dot(normal, placed(course, i % 2 ? box.maxs : box.mins))};
    }
    assert_null(hull_of_brush(&course->hull, sides, 6));
    clip_builder_add(&course->builder, 0, &course->hull, FRAY_CONTENTS_SOLID);
}

static void add_floor(struct course *course) {
    add_block(course, (fray_box){{-4000, -4000, -64}, {4000, 4000, 0}});
}

// Each of these lays a course, and returns by how much the runner aims to the right of its way.

static double lay_wall_of_blocks(struct course *course) {
    add_floor(course);
    for (int i = -2; i < PIECES; i++) {
        add_block(course, (fray_box){{i * 32, -64, 0}, {i * 32 + 32, -24, 200}});
    }
    return draw_between(&course->random, 2, 30);
}

// It bends to the left, or is all but straight.
static double lay_curved_wall(struct course *course) {
    add_floor(course);
    double radius = 400 * pow(1000, draw_between(&course->random, 0, 1));
    for (int i = -2; i < PIECES; i++) {
        fray_vector corners[4];
        for (int corner = 0; corner < 4; corner++) {
            double angle = (i + (corner == 1 || corner == 2)) * 32 / radius;
            corners[corner] = (fray_vector){radius * sin(angle), radius * (1 - cos(angle)) - 26,
                                            corner < 2 ? 0 : 200};
        }
        add_cell(course, corners);
    }
    return draw_between(&course->random, 2, 30);
}

static double lay_rolling_floor(struct course *course) {
    double height = 20 * pow(0.001, draw_between(&course->random, 0, 1));
    for (int cell = 0; cell < PIECES * 16; cell++) {
        fray_vector corners[4];
        for (int corner = 0; corner < 4; corner++) {
            int column = cell / 16 - 2 + (corner == 1 || corner == 2);
            int row = cell % 16 - 8 + corner / 2;
            corners[corner] = (fray_vector){column * 32, row * 32,
                                            height * (sin(column * 0.4) * cos(row * 0.3) - 1)};
        }
        add_cell(course, corners);
    }
    return 0;
}

static void run(struct course *course, const struct clip *clip, int number, double aim) {
    struct movement_rules rules =
        movement_rules_of(number % 2 ? MOVEMENT_QUAKE2 : MOVEMENT_QUAKEWORLD, 60);
    struct movement_command command = {.forward = 1, .yaw = course->yaw - aim};
    struct motion motion = {.origin = placed(course, (fray_vector){0, 0, 24.5})};
    double last_pace = 0;
    for (int i = 0; i < COMMANDS; i++) {
        command.jump = number % 3 == 0 && i > WARMING && i % 2;
        struct movement_report report;
        movement_run(&rules, (struct space){&(struct obstacle){.clip = clip}, 1}, &command, &motion,
                     &report);
        double pace = hypot(motion.velocity.x, motion.velocity.y);
        if (i >= WARMING && (pace < 0.8 * last_pace || pace < 150)) {
            FAIL("course %d, command %d: from %.0f to %.0f", number, i, last_pace, pace);
        }
        if (i >= WARMING / 2 && aim > 0) {
            command.yaw = atan2(motion.velocity.y, motion.velocity.x) * 180 / M_PI - aim;
        }
        last_pace = pace;
    }
}

static void run_courses(double (*lay)(struct course *course)) {
    struct course course = {.random = seeded("seams")};
    for (int number = 0; number < COURSES; number++) {
        course.origin.x = draw_between(&course.random, -3000, 3000);
        course.origin.y = draw_between(&course.random, -3000, 3000);
        course.yaw =
            number % 4 == 3 ? 45.0 * (number - 3) / 4 : draw_between(&course.random, 0, 360);
        double aim = lay(&course);
        struct arena arena = {0};
        struct clip clip = clip_builder_finish(&course.builder, 1, &arena);
        run(&course, &clip, number, aim);
        clip_builder_free(&course.builder);
        arena_free(&arena);
    }
    hull_free(&course.hull);
}

static void a_runner_slides_along_a_wall_of_many_blocks(void **state) {
    run_courses(lay_wall_of_blocks);
}

static void a_runner_slides_along_a_curved_wall(void **state) {
    run_courses(lay_curved_wall);
}

static void a_runner_keeps_its_speed_over_a_rolling_floor(void **state) {
    run_courses(lay_rolling_floor);
}

// Three slopes meet under it, so alike that it must go along the crease of two.
static void a_runner_takes_the_crease_that_leads_on(void **state) {
    static const double SLOPES[][2] = {{0, 0.01}, {0.02, 0}, {0.015, 0.005}};
    const fray_vector start = {-16, -16, 24 + TRACE_GAP};
    struct course course = {0};
    for (size_t i = 0; i < COUNT_OF(SLOPES); i++) {
        fray_vector corners[] = {{-99, -99, 0}, {299, -99, 0}, {-99, 299, 0}};
        for (int at = 0; at < 3; at++) {
            corners[at].z = corners[at].x * SLOPES[i][0] + corners[at].y * SLOPES[i][1];
        }
        add_triangle(&course, corners[0], corners[1], corners[2]);
    }
    struct arena arena = {0};
    struct clip clip = clip_builder_finish(&course.builder, 1, &arena);
    struct movement_rules rules = movement_rules_of(MOVEMENT_QUAKEWORLD, 60);
    for (int step = 0; step <= 400; step++) {
        struct movement_command command = {.forward = 1, .yaw = 44.98 + step * 0.0001};
        fray_vector velocity =
            fray_times(fray_axes_of((fray_vector){.y = command.yaw}).forward, 320);
        struct motion motion = {start, velocity, .flags = MOTION_GROUNDED};
        struct movement_report report;
        movement_run(&rules, (struct space){&(struct obstacle){.clip = &clip}, 1}, &command,
                     &motion, &report);
        assert_near(fray_length(motion.velocity), 320, 1);
    }
    clip_builder_free(&course.builder);
    hull_free(&course.hull);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runner_slides_along_a_wall_of_many_blocks),
        cmocka_unit_test(a_runner_slides_along_a_curved_wall),
        cmocka_unit_test(a_runner_keeps_its_speed_over_a_rolling_floor),
        cmocka_unit_test(a_runner_takes_the_crease_that_leads_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
