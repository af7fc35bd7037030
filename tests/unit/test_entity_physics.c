// Entities in a 3D level, in C: a crowd among lifts and paddles, against plain references.
#include "entity_trials.h"
#include "scratch.h"

#include "assets/level.h"
#include "fray/fray.h"
#include "physics/trace.h"

enum {
    RATE = 30,
    MOST_ENTITIES = 256,
};

static int crowd;
static void (*on_step)(fray_context *fray);
static int arrival_count, blockage_count, ride_count;

static fray_vector anywhere(fray_context *fray, double reach, double height) {
    double x = reach * (2 * fray_random_fraction(fray) - 1);
    double y = reach * (2 * fray_random_fraction(fray) - 1);
    return (fray_vector){x, y, height * fray_random_fraction(fray)};
}

// Gives it a place in the air that is free.
static void throw_in(fray_context *fray, fray_entity *thing) {
    fray_probe probe = {.box = {thing->mins, thing->maxs}, .ignore = thing};
    do {
        probe.start = probe.end = fray_add(anywhere(fray, 180, 200), (fray_vector){0, 0, 60});
    } while (fray_cast(fray, &probe).starts_inside);
    thing->origin = probe.start;
    thing->velocity = anywhere(fray, 200, 100);
    thing->next_think = fray_time(fray) + 1 + 3 * fray_random_fraction(fray);
}

static void throw_again(fray_context *fray, void *state, fray_entity *self) {
    throw_in(fray, self);
}

static void set_out(fray_context *fray, void *state, fray_entity *self) {
    if (fray_random_below(fray, 2)) {
        fray_entity_move_to(fray, self, anywhere(fray, 120, 60), 150);
    } else {
        fray_vector tilt = anywhere(fray, 20, 360);
        fray_entity_turn_to(fray, self, (fray_vector){tilt.x, tilt.z, tilt.y}, 120);
    }
}

static void arrive(fray_context *fray, void *state, fray_entity *self) {
    arrival_count++;
    set_out(fray, state, self);
}

static void turn_back(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                      const fray_trace *trace) {
    blockage_count++;
    throw_in(fray, other);
}

static void init(fray_context *fray, void *state) {
}

static void fill_with_a_crowd(fray_context *fray) {
    static const char *const CLASSES[] = {"crate", "ball", "coin"};
    for (int i = 0; i < crowd; i++) {
        fray_entity *thing = fray_entity_create(fray, CLASSES[i % 3]);
        throw_in(fray, thing);
        fray_entity_spawn(fray, thing);
    }
}

static void step(fray_context *fray, void *state, const fray_input *inputs) {
    if (fray_tick(fray) == 0) {
        fill_with_a_crowd(fray);
    }
    on_step(fray);
}

static const fray_game GAME = {
    .contract = FRAY_CONTRACT,
    .name = "mill",
    .author = "Tests",
    .version = "1",
    .players = {1, 1},
    .tick_rate = RATE,
    .capabilities = FRAY_STRINGS("entities"),
    .init = init,
    .step = step,
    .observe = observe_nothing,
    .entities.level = "mill.map",
    .entities.classes =
        (const fray_class[]){
            {"mover", "{\"solid\":\"part\",\"movetype\":\"push\"}", .spawn = set_out,
             .blocked = turn_back, .arrived = arrive},
            {"crate", "{\"solid\":\"box\",\"movetype\":\"toss\",\"size\":[24,24,16]}",
             .think = throw_again},
            {"ball", "{\"movetype\":\"bounce\",\"size\":[8,8,8]}", .extends = "crate"},
            {"coin", "{\"solid\":\"trigger\",\"shape\":\"rect\"}", .extends = "ball"},
            {0},
        },
};

static void write_brush(struct buffer *out, int x, int y, int z, int far_x, int far_y, int far_z) {
    const int faces[6][9] = {
        {x, 0, 0, x, 1, 0, x, 0, 1},
        {0, y, 0, 0, y, 1, 1, y, 0},
        {0, 0, z, 1, 0, z, 0, 1, z},
        {far_x, 0, 0, far_x, 0, 1, far_x, 1, 0},
        {0, far_y, 0, 1, far_y, 0, 0, far_y, 1},
        {0, 0, far_z, 0, 1, far_z, 1, 0, far_z},
    };
    buffer_text(out, "{\n");
    for (int face = 0; face < 6; face++) {
        for (const int *point = faces[face]; point < faces[face] + 9; point += 3) {
            buffer_format(out, "( %d %d %d ) ", point[0], point[1], point[2]);
        }
        buffer_text(out, "stone 0 0 0 1 1\n");
    }
    buffer_text(out, "}\n");
}

// A walled pit with one platform and one paddle.
static void start(struct fixture *fixture, int size, void (*each)(fray_context *)) {
    struct buffer map = {0};
    buffer_text(&map, "{\n\"classname\" \"worldspawn\"\n");
    write_brush(&map, -216, -216, -16, 216, 216, 0);
    write_brush(&map, -216, -216, 0, -200, 216, 999);
    write_brush(&map, 200, -216, 0, 216, 216, 999);
    write_brush(&map, -216, -216, 0, 216, -200, 999);
    write_brush(&map, -216, 200, 0, 216, 216, 999);
    buffer_text(&map, "}\n{\n\"classname\" \"mover\"\n");
    write_brush(&map, -80, -80, -16, 80, 80, 0);
    buffer_text(&map, "}\n{\n\"classname\" \"mover\"\n");
    write_brush(&map, -100, -4, -60, 100, 4, 40);
    buffer_text(&map, "}\n");
    scratch_write("mill.map", buffer_string(&map));
    buffer_free(&map);
    crowd = size;
    on_step = each;
    fixture_open(fixture, ".", &GAME, 1);
    fixture->match = match_start(&fixture->setup);
}

// Every solid but one, without any broad phase.
static struct space whole_space(fray_context *fray, const fray_entity *but) {
    static struct obstacle obstacles[MOST_ENTITIES];
    const struct clip *clip = &level_of(fray_current_level(fray))->clip;
    fray_found all = fray_find(fray, &(fray_search){0});
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const fray_entity *each = all.entities[i];
        if (each != but && (i == 0 || each->solid >= FRAY_SOLID_BOX)) {
            obstacles[count++] = (struct obstacle){
                each->handle.index,   each->origin, each->solid == FRAY_SOLID_BOX ? NULL : clip,
                (uint32_t)each->part, each->angles, {each->mins, each->maxs},
                FRAY_CONTENTS_BODY};
        }
    }
    return (struct space){obstacles, count};
}

static void check_that_none_overlap(fray_context *fray) {
    fray_found boxes =
        fray_find(fray, &(fray_search){.field = "solid", .value = fray_string("box")});
    for (uint32_t i = 0; i < boxes.count; i++) {
        const fray_entity *box = boxes.entities[i];
        if (space_contents(whole_space(fray, box), box->origin, (fray_box){box->mins, box->maxs})) {
            FAIL("tick %u: entity %u is in a solid", fray_tick(fray), box->handle.index);
        }
        ride_count += box->ground.index > 0;
    }
}

static void among_moving_brushes_no_box_ever_enters_a_solid(void **state) {
    struct fixture fixture = {0};
    start(&fixture, 60, check_that_none_overlap);
    fixture_play(fixture.match, 20 * RATE);
    assert_true(arrival_count > 10 && blockage_count > 10 && ride_count > 1000);
    fixture_close(&fixture);
}

// The game moves an entity that it has held since before the last trace.
static void compare_traces(fray_context *fray) {
    fray_entity *held = fray_find(fray, &(fray_search){.class_name = "crate"}).entities[0];
    fray_vector home = held->origin;
    for (int i = 0; i < 20; i++) {
        fray_probe probe = {.start = anywhere(fray, 190, 200)};
        probe.end = anywhere(fray, 300, 20);
        probe.box.maxs = fray_times((fray_vector){1, 2, 3}, i % 4);
        held->origin = fray_times(fray_add(probe.start, probe.end), i % 2 ? 0.5 : 9);
        fray_trace found = fray_cast(fray, &probe);
        struct trace expected =
            space_trace(whole_space(fray, NULL),
                        &(struct trace_query){probe.start, probe.end, probe.box, FRAY_MASK_SHOT});
        assert_true(found.fraction == expected.fraction);
        assert_int_equal(found.entity ? found.entity->handle.index : 0, expected.id);
    }
    held->origin = home;
}

static void traces_agree_with_trying_every_entity(void **state) {
    struct fixture fixture = {0};
    start(&fixture, 60, compare_traces);
    fixture_play(fixture.match, 3 * RATE);
    fixture_close(&fixture);
}

static void shoot_into_the_past(fray_context *fray) {
    fray_probe shot = {{-190, 3, 9}, {190, 9, 9}, .rewind = true};
    fray_set_score(fray, 1, fray_cast(fray, &shot).fraction);
}

static void a_steady_tick_allocates_nothing(void **state) {
    struct fixture fixture = {0};
    struct scene scene = {0};
    start(&fixture, 30, shoot_into_the_past);
    fixture_play_steadily(&fixture, &scene);
    scene_free(&scene);
    fixture_close(&fixture);
}

static void a_match_that_is_reloaded_on_every_tick_keeps_its_hash(void **state) {
    struct fixture fixture = {0};
    start(&fixture, 30, shoot_into_the_past);
    for (int tick = 0; tick < 4 * RATE; tick++) {
        fixture_play_beside_copy(&fixture, 1);
    }
    fixture_close(&fixture);
}

static void a_damaged_save_is_refused_or_harmless(void **state) {
    struct fixture fixture = {0};
    start(&fixture, 2, shoot_into_the_past);
    fixture_play(fixture.match, 2);
    fixture_damage_saves(&fixture);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(among_moving_brushes_no_box_ever_enters_a_solid),
        SCRATCH_TEST(traces_agree_with_trying_every_entity),
        SCRATCH_TEST(a_steady_tick_allocates_nothing),
        SCRATCH_TEST(a_match_that_is_reloaded_on_every_tick_keeps_its_hash),
        SCRATCH_TEST(a_damaged_save_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
