// Actors through the C contract.
#include "match_fixture.h"
#include "scratch.h"

#include "fray/fray.h"

struct monster {
    int32_t health;
};

enum {
    TRAIT_BOUNTY,
    TRAIT_GUN
};

enum {
    GUN_DAMAGE,
    GUN_DELAY
};

static void show(fray_context *fray, const fray_entity *entity, const fray_value *traits) {
    const fray_value *gun = traits[TRAIT_GUN].items;
    fray_log(fray, "%s %d %d %d %g", entity->class_name, ((struct monster *)entity->data)->health,
             traits[TRAIT_BOUNTY].integer, gun[GUN_DAMAGE].integer, gun[GUN_DELAY].number);
}

static void show_owner(fray_context *fray, void *state, const fray_cause *cause) {
    fray_entity *owner = fray_entity_get(fray, cause->owner);
    show(fray, owner, fray_entity_traits(fray, owner));
    fray_entity_remove(fray, owner);
}

static void spawn_enemy(fray_context *fray, void *state, fray_entity *self) {
    fray_every(fray, 1, "show_owner", &(fray_attachment){.owner = self->handle});
}

static void init(fray_context *fray, void *state) {
    for (const char *const *name = fray_actor_names(fray, "enemy"); *name; name++) {
        fray_actor actor = fray_actor_get(fray, *name);
        show(fray, actor.entity, actor.traits);
    }
    fray_entity *chief = fray_entity_create(fray, "chief");
    chief->overrides = fray_options(fray)[0].text;
    ((struct monster *)chief->data)->health = 50;
    fray_entity_spawn(fray, chief);
    fray_entity_spawn(fray, fray_entity_create(fray, "chief"));
}

static const fray_game GAME = {
    FRAY_CONTRACT,
    "cave",
    "Fray",
    "1",
    .capabilities = FRAY_STRINGS("entities"),
    .players = {1, 1},
    .types =
        (const fray_type[]){{"Gun", FRAY_STRINGS("damage: int 1..9 = 1", "delay: float"), NULL},
                            {0}},
    .options = FRAY_STRINGS("overrides: string"),
    .entities =
        {
            .classes = (const fray_class[]){{"enemy", "{\"bounty\":7}", .spawn = spawn_enemy}, {0}},
            .actors = FRAY_STRINGS("actors.json"),
            .traits = FRAY_STRINGS("bounty: int", "gun: Gun"),
            .data_size = sizeof(struct monster),
            .fields = (const fray_field[]){FRAY_FIELD(struct monster, health, "int"), {0}},
        },
    .handlers = (const fray_handler[]){{"show_owner", show_owner, NULL}, {0}},
    .init = init,
    .observe = observe_nothing,
};

// The match is saved and loaded before each step.
static void play(struct fixture *fixture, const char *overrides) {
    scratch_write("actors.json",
                  "{\"goblin\": {\"extends\": \"enemy\", \"health\": 3, \"gun\": {\"delay\": 1.5}},"
                  " \"chief\": {\"extends\": \"goblin\", \"gun\": {\"damage\": 5}}}");
    fixture_open(fixture, ".", &GAME, 1);
    fixture->options.items[0] = fray_string(overrides);
    fixture->match = match_start(&fixture->setup);
    struct buffer saved = {0};
    for (int tick = 0; tick < 4 && match_save(fixture->match, &saved); tick++, saved.size = 0) {
        match_free(fixture->match);
        fixture->match = match_load(&fixture->setup, buffer_span(&saved));
        match_step(fixture->match);
    }
    buffer_free(&saved);
}

static void a_native_game_reads_actors_and_overrides_one_entity(void **state) {
    struct fixture fixture = {0};
    play(&fixture, "{\"gun\": {\"delay\": 4}}");
    assert_sound(fixture.match);
    assert_string_equal(buffer_string(&fixture.log), "goblin 3 7 1 1.5\n"
                                                     "chief 3 7 5 1.5\n"
                                                     "chief 50 7 5 4\n"
                                                     "chief 3 7 5 1.5\n");
    fixture_close(&fixture);
}

static void a_wrong_override_fails_the_match(void **state) {
    struct fixture fixture = {0};
    play(&fixture, "{\"gun\": {\"damage\": 10}}");
    assert_error(match_failure(fixture.match), ERROR_GAME,
                 "a chief's overrides.gun.damage: expected int 1..9");
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_native_game_reads_actors_and_overrides_one_entity),
        SCRATCH_TEST(a_wrong_override_fails_the_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
