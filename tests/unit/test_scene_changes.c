// Scene changes in binary: any scene can be made from any other, and no bytes can do harm.
#include "unit.h"

#include "scene/changes.h"
#include "scene/draw.h"

enum {
    ID_COUNT = 12,
    MAX_POINTS = 6,
    ROUNDS = 3000
};

static int32_t draw_number(struct random *random) {
    switch (random_below(random, 4)) {
    case 0:
        return (int32_t)random_word(random);
    case 1:
        return (int32_t)random_below(random, 17) * SCENE_EIGHTH;
    default:
        return 0;
    }
}

// Few ids and few values, so that scenes share some items, and differ in every way.
static void draw_scene(struct scene *scene, struct random *random) {
    static const char *const TEXTS[] = {"", "a", "ab", "abc", "b\xc3\xa9"};
    scene_clear(scene);
    scene->stage.columns = draw_number(random);
    scene->stage.background = draw_number(random);
    for (uint64_t left = random_below(random, ID_COUNT); left > 0; left--) {
        char id[] = {'i', (char)('a' + random_below(random, ID_COUNT)), 0};
        struct scene_point points[MAX_POINTS] = {0};
        struct scene_item item = SCENE_BLANK_ITEM;
        item.texts[SCENE_ID] = id;
        item.points = points;
        if (random_below(random, 2)) {
            item.texts[SCENE_CONTENT] = TEXTS[random_below(random, COUNT_OF(TEXTS))];
            item.texts[SCENE_DATA] = TEXTS[random_below(random, COUNT_OF(TEXTS))];
            item.numbers[SCENE_SEAT] = draw_number(random);
            item.numbers[SCENE_KIND] = (int32_t)random_below(random, SCENE_KIND_COUNT);
            item.numbers[SCENE_X] = draw_number(random);
            item.numbers[SCENE_ROLL] = draw_number(random);
            item.point_count = (uint32_t)random_below(random, MAX_POINTS);
        }
        for (uint32_t i = 0; i < item.point_count; i++) {
            points[i].axes[random_below(random, 3)] = draw_number(random);
        }
        struct error duplicate;
        scene_add(scene, &item, &duplicate);
    }
}

struct fixture {
    struct scene before, after, decoded;
    struct buffer bytes;
    struct arena scratch;
};

static void move_on(struct fixture *fixture) {
    struct scene older = fixture->before;
    fixture->before = fixture->after;
    fixture->after = older;
}

static void draw_changes(struct fixture *fixture, struct random *random) {
    move_on(fixture);
    draw_scene(&fixture->after, random);
    fixture->bytes.size = 0;
    changes_encode(&fixture->bytes, &fixture->before, &fixture->after);
}

static bool decode(struct fixture *fixture, struct span bytes) {
    struct reader reader = reader_of(bytes);
    arena_reset(&fixture->scratch);
    return changes_decode(&reader, &fixture->before, &fixture->decoded, &fixture->scratch) &&
           reader_finished(&reader);
}

static void free_fixture(struct fixture *fixture) {
    scene_free(&fixture->before);
    scene_free(&fixture->after);
    scene_free(&fixture->decoded);
    buffer_free(&fixture->bytes);
    arena_free(&fixture->scratch);
}

static void changes_turn_any_scene_into_any_other(void **state) {
    struct random random = seeded("scenes");
    struct fixture fixture = {0};
    for (int round = 0; round < ROUNDS; round++) {
        draw_changes(&fixture, &random);
        assert_true(decode(&fixture, buffer_span(&fixture.bytes)));
        assert_true(scene_equal(&fixture.decoded, &fixture.after));
    }
    free_fixture(&fixture);
}

static void a_scene_that_stays_the_same_costs_one_byte(void **state) {
    struct random random = seeded("still");
    struct fixture fixture = {0};
    for (int round = 0; round < 100; round++) {
        draw_scene(&fixture.after, &random);
        changes_encode(&fixture.bytes, &fixture.after, &fixture.after);
    }
    assert_int_equal(fixture.bytes.size, 100);
    free_fixture(&fixture);
}

static void cut_changes_are_refused_and_altered_ones_stay_in_bounds(void **state) {
    struct random random = seeded("damage");
    struct fixture fixture = {0};
    int checked = 0;
    for (int round = 0; round < ROUNDS; round++) {
        draw_changes(&fixture, &random);
        size_t place = random_below(&random, fixture.bytes.size);
        assert_false(decode(&fixture, (struct span){fixture.bytes.bytes, place}));
        fixture.bytes.bytes[place] = (uint8_t)random_word(&random);
        bool accepted = decode(&fixture, buffer_span(&fixture.bytes));
        for (uint32_t i = 0; accepted && i < scene_count(&fixture.decoded); i++) {
            assert_in_range(scene_at(&fixture.decoded, i)->numbers[SCENE_KIND], 0, SCENE_LIGHT);
            checked++;
        }
    }
    assert_true(checked > 0);
    free_fixture(&fixture);
}

// Each runs at top speed for a thirtieth of a second, falls, turns and looks up or down.
static void sixteen_moving_players_take_few_bytes(void **state) {
    struct fixture fixture = {0};
    for (int step = 0; step < 2; step++) {
        move_on(&fixture);
        for (int seat = 1; seat <= 16; seat++) {
            fray_item player = {.model = "player.mdl",
                                .seat = seat,
                                .eye = 26,
                                .position =
                                    fray_times((fray_vector){7.61, -7.49, -9.03}, seat + step),
                                .rotation = 11.37 * step,
                                .pitch = 1.29 * step};
            assert_true(
                draw_item(&fixture.after, &player, NULL, &fixture.scratch, &(struct error){0}));
        }
    }
    changes_encode(&fixture.bytes, &fixture.before, &fixture.after);
    assert_in_range(fixture.bytes.size, 16, 16 * 13 + 1);
    free_fixture(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_turn_any_scene_into_any_other),
        cmocka_unit_test(a_scene_that_stays_the_same_costs_one_byte),
        cmocka_unit_test(cut_changes_are_refused_and_altered_ones_stay_in_bounds),
        cmocka_unit_test(sixteen_moving_players_take_few_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
