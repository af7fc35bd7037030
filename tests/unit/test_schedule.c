// Timers and events through the C contract, and an option's change in both languages.
#include "match_fixture.h"

#include <stdio.h>

#include "match/incident.h"

enum {
    RATE = 20,
    ALARM_COUNT = 500
};

struct diary {
    char log[2048];
    fray_ticket alarms[ALARM_COUNT];
    int32_t due_ms[ALARM_COUNT];
    int32_t rung;
};

static void note(fray_context *fray, struct diary *diary, const char *word) {
    size_t used = strlen(diary->log);
    snprintf(diary->log + used, sizeof diary->log - used, "%s@%g ", word, fray_time(fray));
}

static void say(fray_context *fray, void *state, const fray_cause *cause) {
    note(fray, state, cause->data);
}

static void ring(fray_context *fray, void *state, const fray_cause *cause) {
    fray_emit(fray,
              &(fray_event){"bell", FRAY_DETAILS({"round", fray_int((int)cause->round)}), {0}});
}

static void hear_bell(fray_context *fray, void *state, const fray_cause *cause) {
    struct diary *diary = state;
    note(fray, diary, cause->data);
    if (fray_event_detail(cause->event, "round").integer == 1) {
        assert_true(fray_cancel(fray, cause->ticket));
    }
}

static void hear_engine(fray_context *fray, void *state, const fray_cause *cause) {
    fray_value phase = fray_event_detail(cause->event, "phase");
    fray_value value = fray_event_detail(cause->event, "value");
    if (phase.kind == FRAY_STRING) {
        note(fray, state, phase.text);
    } else if (value.kind == FRAY_FLOAT && value.number == 2) {
        note(fray, state, fray_event_detail(cause->event, "name").text);
    }
}

// Each alarm must be the earliest that is left, by the diary's own list.
static void wake(fray_context *fray, void *state, const fray_cause *cause) {
    struct diary *diary = state;
    int32_t alarm = *(const int32_t *)cause->data;
    int32_t due = diary->due_ms[alarm];
    assert_int_equal(fray_tick(fray), due * RATE / 1000);
    for (int other = 0; other < ALARM_COUNT; other++) {
        int32_t other_due = diary->due_ms[other];
        assert_true(other_due > due || (other_due == due && diary->alarms[other] >= cause->ticket));
    }
    diary->rung++;
    int32_t victim = (int32_t)fray_random_below(fray, ALARM_COUNT);
    assert_int_equal(fray_cancel(fray, diary->alarms[victim]), victim != alarm);
    for (const int32_t *each = (int32_t[]){alarm, victim, -1}; *each >= 0; each++) {
        fray_cancel(fray, diary->alarms[*each]);
        int32_t wait = 1 + (int32_t)fray_random_below(fray, 300);
        diary->due_ms[*each] = due + wait;
        diary->alarms[*each] = fray_after(fray, wait / 1000.0, "wake",
                                          &(fray_attachment){.data = each, .size = sizeof *each});
    }
}

#define WORD(word) (&(fray_attachment){.data = (word), .size = sizeof(word)})

static void init_story(fray_context *fray, void *state) {
    fray_after(fray, 0.12, "say", WORD("once"));
    fray_every(fray, 0.1, "ring", NULL);
    fray_listen(fray, "bell", "hear_bell", WORD("bell"));
    fray_sequence(fray, FRAY_STEPS({0, "say"}, {0.05, "say"}, {0.2, NULL}), 2, WORD("step"));
}

static void init_alarms(fray_context *fray, void *state) {
    struct diary *diary = state;
    for (int32_t i = 0; i < ALARM_COUNT; i++) {
        diary->due_ms[i] = 1 + (int32_t)fray_random_below(fray, 300);
        diary->alarms[i] = fray_after(fray, diary->due_ms[i] / 1000.0, "wake",
                                      &(fray_attachment){.data = &i, .size = sizeof i});
    }
}

static void step(fray_context *fray, void *state, const fray_input *inputs) {
}

static const fray_handler HANDLERS[] = {
    {"say", say, NULL},
    {"ring", ring, NULL},
    {"hear_bell", hear_bell, NULL},
    {"wake", wake, NULL},
    {"hear_phase", hear_engine, "phase"},
    {"hear_option", hear_engine, "option"},
    {0},
};

static const char *const OPTIONS[] = {"speed: float = 1", NULL};
static const char *const LIVE_OPTIONS[] = {"speed", NULL};

static fray_game game_of(void (*init)(fray_context *, void *)) {
    return (fray_game){
        .contract = FRAY_CONTRACT,
        .name = "diary",
        .author = "Fray",
        .version = "1",
        .players = {1, 1},
        .tick_rate = RATE,
        .options = OPTIONS,
        .live_options = LIVE_OPTIONS,
        .state = {.size = sizeof(struct diary)},
        .init = init,
        .step = step,
        .observe = observe_nothing,
        .handlers = HANDLERS,
    };
}

static void start(struct fixture *fixture, const fray_game *game) {
    fixture_open(fixture, ".", game, 1);
    fixture->match = match_start(&fixture->setup);
}

static void reload(struct fixture *fixture) {
    struct buffer saved = {0};
    assert_true(match_save(fixture->match, &saved));
    match_free(fixture->match);
    fixture->match = match_load(&fixture->setup, buffer_span(&saved));
    buffer_free(&saved);
}

static uint64_t step_and_hash(struct fixture *fixture) {
    uint64_t hash;
    assert_true(match_step(fixture->match));
    assert_true(match_hash(fixture->match, &hash));
    return hash;
}

static const struct diary *diary_of(struct fixture *fixture) {
    return match_state(fixture->match);
}

static void set_speed(struct fixture *fixture) {
    assert_true(incident_apply(
        fixture->match, &(struct incident){.kind = INCIDENT_OPTION, .name = "speed", .text = "2"}));
}

static void handlers_are_called_in_order_with_their_data_through_saves(void **state) {
    fray_game game = game_of(init_story);
    struct fixture fixture = {0};
    start(&fixture, &game);
    for (int tick = 0; tick < 20; tick++) {
        reload(&fixture);
        step_and_hash(&fixture);
    }
    set_speed(&fixture);
    assert_string_equal(diary_of(&fixture)->log,
                        "loading@0 waiting_for_load@0 spawning@0 running@0 step@0 step@0.05 "
                        "bell@0.1 once@0.12 bell@0.2 step@0.25 step@0.3 speed@1 ");
    fixture_close(&fixture);
}

static void random_timers_run_earliest_first_and_hash_alike_through_saves(void **state) {
    fray_game game = game_of(init_alarms);
    struct fixture straight = {0};
    struct fixture resumed = {0};
    start(&straight, &game);
    start(&resumed, &game);
    for (int tick = 0; tick < 40; tick++) {
        reload(&resumed);
        assert_int_equal(step_and_hash(&straight), step_and_hash(&resumed));
    }
    assert_true(diary_of(&straight)->rung > 3000);
    fixture_close(&straight);
    fixture_close(&resumed);
}

static void a_damaged_schedule_is_refused_or_harmless(void **state) {
    fray_game game = game_of(init_story);
    struct fixture fixture = {0};
    start(&fixture, &game);
    struct buffer saved = {0};
    assert_true(match_save(fixture.match, &saved));
    struct random random = seeded("schedule");
    int refused = 0;
    for (int trial = 0; trial < 1000; trial++) {
        size_t place = random_below(&random, saved.size - sizeof(struct diary));
        uint8_t before = saved.bytes[place];
        saved.bytes[place] = (uint8_t)random_bits(&random);
        struct match *match = match_load(&fixture.setup, buffer_span(&saved));
        refused += match_failure(match) != NULL;
        for (int tick = 0; tick < 4; tick++) {
            match_step(match);
        }
        match_free(match);
        saved.bytes[place] = before;
    }
    assert_in_range(refused, 300, 999);
    buffer_free(&saved);
    fixture_close(&fixture);
}

static void a_save_names_the_handler_that_the_game_has_lost(void **state) {
    fray_game game = game_of(init_story);
    struct fixture fixture = {0};
    start(&fixture, &game);
    game.handlers = HANDLERS + 1;
    reload(&fixture);
    assert_error(match_failure(fixture.match), ERROR_MISMATCH, "the game has no handler 'say'");
    fixture_close(&fixture);
}

static void init_misspelt(fray_context *fray, void *state) {
    assert_int_equal(fray_after(fray, 1, "rign", NULL), 0);
}

static void init_overloaded(fray_context *fray, void *state) {
    fray_after(fray, 1, "ring", &(fray_attachment){.data = state, .size = FRAY_MAX_ATTACHED + 1});
}

static void a_misspelt_handler_fails_the_match(void **state) {
    fray_game game = game_of(init_misspelt);
    struct fixture fixture = {0};
    start(&fixture, &game);
    assert_error(match_failure(fixture.match), ERROR_GAME, "'rign'; did you mean 'ring'?");
    fixture_close(&fixture);
}

static void too_large_an_attachment_fails_the_match(void **state) {
    fray_game game = game_of(init_overloaded);
    struct fixture fixture = {0};
    start(&fixture, &game);
    assert_error(match_failure(fixture.match), ERROR_GAME, "at most 64 bytes, got 65");
    fixture_close(&fixture);
}

static void a_handler_cannot_be_listed_twice(void **state) {
    fray_game game = game_of(init_story);
    game.handlers = (const fray_handler[]){HANDLERS[0], HANDLERS[0], {0}};
    assert_game_refused(&game, "'say' is listed twice");
}

static void a_lua_game_hears_an_option_change(void **state) {
    static const char SOURCE[] =
        "local fray = require('fray')\n"
        "local game = fray.game { name = 'log', author = 'Fray', version = '1', players = {1, 1},\n"
        "  player_state = { 'log: string' }, player_action = {},\n"
        "  options = { 'speed: float = 1' }, live_options = { 'speed' } }\n"
        "function game.init() fray.listen('option', function(state, data)\n"
        "  state.log = data.name .. ' ' .. data.value .. ' ' .. fray.options.speed end) end\n"
        "function game.observe(state) return state end\n"
        "function game.step() end\n"
        "return game\n";
    struct fixture fixture = {0};
    fixture_open_lua(&fixture, SOURCE, 1);
    fixture.match = match_start(&fixture.setup);
    set_speed(&fixture);
    assert_string_equal(match_observe(fixture.match, 1)->items[0].text, "speed 2.0 2.0");
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(handlers_are_called_in_order_with_their_data_through_saves),
        cmocka_unit_test(random_timers_run_earliest_first_and_hash_alike_through_saves),
        cmocka_unit_test(a_damaged_schedule_is_refused_or_harmless),
        cmocka_unit_test(a_save_names_the_handler_that_the_game_has_lost),
        cmocka_unit_test(a_misspelt_handler_fails_the_match),
        cmocka_unit_test(too_large_an_attachment_fails_the_match),
        cmocka_unit_test(a_handler_cannot_be_listed_twice),
        cmocka_unit_test(a_lua_game_hears_an_option_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
