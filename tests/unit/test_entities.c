// Entities in C: handles, physics against a plain reference, saving, and the cost of a tick.
#include "entity_trials.h"

#include <math.h>

#include "fray/fray.h"

enum {
    CROWD = 300,
    TICK_COUNT = 30,
    RATE = 20,
};

struct own {
    const char *title;
    int32_t touches;
    uint8_t undeclared[4];
};

// What the game does in `init`, and at the end of each tick.
static void (*on_init)(fray_context *fray);
static void (*on_step)(fray_context *fray);

static void init(fray_context *fray, void *state) {
    on_init(fray);
}

static void step(fray_context *fray, void *state, const fray_input *inputs) {
    if (on_step) {
        on_step(fray);
    }
}

static void count_touch(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                        const fray_trace *trace) {
    ((struct own *)self->data)->touches++;
}

static void bounce(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                   const fray_trace *trace) {
    self->velocity = (fray_vector){-trace->velocity.y, trace->velocity.x, 0};
}

static double between(fray_context *fray, double low, double high) {
    return low + (high - low) * fray_random_fraction(fray);
}

static fray_entity *scatter(fray_context *fray, const char *class_name, double size) {
    fray_entity *entity = fray_entity_create(fray, class_name);
    entity->origin = (fray_vector){between(fray, -60, 60), between(fray, -60, 60), 0};
    entity->velocity = (fray_vector){between(fray, -90, 90), between(fray, -90, 90), 0};
    entity->mins = (fray_vector){-size * between(fray, 0.1, 1), -size * between(fray, 0.1, 1), 0};
    entity->maxs = (fray_vector){size * between(fray, 0.1, 1), size * between(fray, 0.1, 1), 0};
    return entity;
}

static void be_reborn(fray_context *fray, void *state, fray_entity *self) {
    fray_entity *heir = scatter(fray, "ball", 1);
    heir->think = be_reborn;
    heir->next_think = fray_time(fray) + 0.25;
    *(struct own *)heir->data = (struct own){fray_entity_text(fray, "heir"), 0, {1, 2, 3, 4}};
    fray_entity_spawn(fray, heir);
    fray_entity_remove(fray, self);
}

static const fray_game GAME = {
    .contract = FRAY_CONTRACT,
    .name = "crowd",
    .author = "Tests",
    .version = "1",
    .players = {1, 1},
    .tick_rate = RATE,
    .capabilities = FRAY_STRINGS("entities"),
    .init = init,
    .step = step,
    .observe = observe_nothing,
    .entities.classes =
        (const fray_class[]){
            {"ball", "{\"solid\":\"box\",\"movetype\":\"fly\",\"shape\":\"rect\"}",
             .blocked = bounce},
            {"sensor", "{\"solid\":\"trigger\"}", .touch = count_touch},
            {0},
        },
    .entities.behaviors = (const fray_behavior[]){{.think = be_reborn}, {0}},
    .entities.data_size = sizeof(struct own),
    .entities.fields = (const fray_field[]){FRAY_FIELD(struct own, title, "string?"), {0}},
};

static void start(struct fixture *fixture, void (*first)(fray_context *),
                  void (*each)(fray_context *)) {
    on_init = first;
    on_step = each;
    fixture_open(fixture, ".", &GAME, 1);
    fixture->match = match_start(&fixture->setup);
}

static void use_a_freed_handle(fray_context *fray) {
    fray_entity *ball = fray_entity_create(fray, "ball");
    fray_handle handle = ball->handle;
    assert_true(fray_entity_spawn(fray, ball));
    assert_ptr_equal(fray_entity_get(fray, handle), ball);
    fray_entity_remove(fray, ball);
    assert_false(fray_entity_exists(fray, handle));
    assert_false(fray_entity_exists(fray, (fray_handle){0}));
    assert_false(fray_entity_exists(fray, (fray_handle){UINT32_MAX, 1}));
    fray_entity *stand_in = fray_entity_get(fray, handle);
    ((struct own *)stand_in->data)->touches = 1;
    fray_entity_remove(fray, stand_in);
    assert_false(fray_entity_spawn(fray, stand_in));
}

static void a_freed_handle_is_a_mistake_and_no_crash(void **state) {
    struct fixture fixture = {0};
    start(&fixture, use_a_freed_handle, NULL);
    assert_error(match_failure(fixture.match), ERROR_GAME, "entity 2.1 has been removed");
    fixture_close(&fixture);
}

// By how much two entities reach into each other.
static double depth(const fray_entity *a, const fray_entity *b) {
    double x = fmin(a->origin.x + a->maxs.x - (b->origin.x + b->mins.x),
                    b->origin.x + b->maxs.x - (a->origin.x + a->mins.x));
    double y = fmin(a->origin.y + a->maxs.y - (b->origin.y + b->mins.y),
                    b->origin.y + b->maxs.y - (a->origin.y + a->mins.y));
    return fmin(x, y);
}

static int count_overlaps(const fray_entity *entity, fray_found others) {
    int count = 0;
    for (uint32_t i = 0; i < others.count; i++) {
        count += others.entities[i] != entity && depth(entity, others.entities[i]) > 1e-6;
    }
    return count;
}

static fray_found all_of(fray_context *fray, const char *class_name) {
    return fray_find(fray, &(fray_search){.class_name = class_name});
}

// Balls start apart. Sensors are of very different sizes, to be in every size of cell.
static void fill_with_a_crowd(fray_context *fray) {
    for (int i = 0; i < CROWD; i++) {
        fray_entity *ball = scatter(fray, "ball", i % 50 ? 1 : 8);
        if (count_overlaps(ball, all_of(fray, "ball")) == 0) {
            fray_entity_spawn(fray, ball);
        }
    }
    for (int i = 0; i < CROWD; i++) {
        fray_entity_spawn(fray, scatter(fray, "sensor", i % 100 ? 0.01 * i + 0.01 : 40));
    }
    fray_force_retouch(fray, TICK_COUNT);
}

// Sensors stand still, and have their turns after all of the balls have moved.
static void compare_with_every_pair(fray_context *fray) {
    fray_found balls = all_of(fray, "ball");
    fray_found sensors = all_of(fray, "sensor");
    int total = 0;
    for (uint32_t i = 0; i < balls.count; i++) {
        assert_int_equal(count_overlaps(balls.entities[i], balls), 0);
    }
    for (uint32_t i = 0; i < sensors.count; i++) {
        fray_entity *sensor = sensors.entities[i];
        struct own *own = sensor->data;
        assert_int_equal(own->touches,
                         count_overlaps(sensor, balls) + count_overlaps(sensor, sensors));
        total += own->touches;
        own->touches = 0;
    }
    assert_true(total > CROWD / 4);
}

static void in_a_crowd_no_box_enters_another_and_every_trigger_is_told(void **state) {
    struct fixture fixture = {0};
    start(&fixture, fill_with_a_crowd, compare_with_every_pair);
    fixture_play(fixture.match, TICK_COUNT);
    fixture_close(&fixture);
}

static void start_a_dynasty(fray_context *fray, int size) {
    for (int i = 0; i < size; i++) {
        fray_entity *ball = scatter(fray, "ball", 1);
        ball->think = be_reborn;
        ball->next_think = (double)(i % 5) / RATE;
        fray_entity_spawn(fray, ball);
    }
}

static void start_a_large_dynasty(fray_context *fray) {
    start_a_dynasty(fray, 60);
}

static void start_a_small_dynasty(fray_context *fray) {
    start_a_dynasty(fray, 2);
}

static void shoot_into_the_past(fray_context *fray) {
    fray_search shot = {.point = &(fray_vector){0}, .radius = 30, .rewind = true};
    fray_set_score(fray, 1, fray_find(fray, &shot).count);
}

static void a_steady_tick_allocates_nothing(void **state) {
    struct fixture fixture = {0};
    struct scene scene = {0};
    start(&fixture, start_a_large_dynasty, shoot_into_the_past);
    fixture_play_steadily(&fixture, &scene);
    assert_int_equal(scene_count(&scene), 60);
    scene_free(&scene);
    fixture_close(&fixture);
}

static void check_the_heirs(fray_context *fray) {
    shoot_into_the_past(fray);
    fray_found heirs =
        fray_find(fray, &(fray_search){.field = "title", .value = fray_string("heir")});
    assert_true(heirs.count > 0);
    for (uint32_t i = 0; i < heirs.count; i++) {
        assert_int_equal(((struct own *)heirs.entities[i]->data)->undeclared[3], 4);
    }
}

static void a_loaded_match_goes_on_as_the_saved_one_does(void **state) {
    struct fixture fixture = {0};
    start(&fixture, start_a_large_dynasty, check_the_heirs);
    fixture_play(fixture.match, TICK_COUNT);
    fixture_play_beside_copy(&fixture, TICK_COUNT);
    fixture_close(&fixture);
}

static void idle(fray_context *fray, void *state, fray_entity *self) {
}

static void give_an_unlisted_function(fray_context *fray) {
    fray_world(fray)->think = idle;
}

static void a_function_that_is_no_behavior_cannot_be_saved(void **state) {
    struct fixture fixture = {0};
    uint64_t hash;
    start(&fixture, give_an_unlisted_function, NULL);
    assert_false(match_hash(fixture.match, &hash));
    assert_error(match_failure(fixture.match), ERROR_GAME, "list its think in entities.behaviors");
    fixture_close(&fixture);
}

static void a_damaged_save_is_refused_or_harmless(void **state) {
    struct fixture fixture = {0};
    start(&fixture, start_a_small_dynasty, shoot_into_the_past);
    fixture_play(fixture.match, 4);
    fixture_damage_saves(&fixture);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_freed_handle_is_a_mistake_and_no_crash),
        cmocka_unit_test(in_a_crowd_no_box_enters_another_and_every_trigger_is_told),
        cmocka_unit_test(a_steady_tick_allocates_nothing),
        cmocka_unit_test(a_loaded_match_goes_on_as_the_saved_one_does),
        cmocka_unit_test(a_function_that_is_no_behavior_cannot_be_saved),
        cmocka_unit_test(a_damaged_save_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
