// The parts of the contract that lock-step never uses: several commands in a tick, and leaving.
#include "match_fixture.h"

#define GAME(capabilities)                                                                \
    "local fray = require('fray')\n"                                                      \
    "local game = fray.game { name = 'log', author = 'Fray', version = '1',\n"            \
    "  players = { min = 2, max = 2 }, capabilities = { " capabilities " },\n"            \
    "  player_state = { 'log: string' }, player_action = { 'forward: float -1..1' } }\n"  \
    "local function note(state, ...) state.log = state.log .. string.format(...) end\n"   \
    "function game.init(state) state.log = '' end\n"                                      \
    "function game.observe(state) return state end\n"                                     \
    "function game.join(state, seat) note(state, '+%d ', seat) end\n"                     \
    "function game.leave(state, seat) note(state, '-%d ', seat) end\n"                    \
    "function game.step(state, actions, commands)\n"                                      \
    "  for _, each in ipairs(commands and commands[1] or {}) do\n"                        \
    "    note(state, '#%d@%d:%g ', each.sequence, each.seen_tick, each.action.forward)\n" \
    "  end\n"                                                                             \
    "  note(state, 'last:%g', actions[1].forward)\n"                                      \
    "end\n"                                                                               \
    "return game\n"

static void start(struct fixture *fixture, const char *source) {
    fixture_open_lua(fixture, source, 2);
    fixture->match = match_start(&fixture->setup);
    uint64_t asked;
    assert_true(match_ask(fixture->match, &asked));
}

static bool send(struct fixture *fixture, uint32_t sequence, uint32_t seen_tick, double forward) {
    fray_value action = {.kind = FRAY_RECORD, .count = 1};
    action.items = ARENA_ARRAY(&fixture->arena, fray_value, 1);
    action.items[0] = fray_float(forward);
    return match_submit(fixture->match, 1, (fray_command){sequence, seen_tick, action},
                        &fixture->error);
}

static void finish(struct fixture *fixture, const char *expected_log) {
    assert_string_equal(match_observe(fixture->match, 1)->items[0].text, expected_log);
    fixture_close(fixture);
}

static void a_game_that_asks_for_commands_gets_each_valid_one_in_order(void **state) {
    struct fixture fixture = {0};
    start(&fixture, GAME("'commands'"));
    assert_true(send(&fixture, 7, 3, 0.5));
    assert_false(send(&fixture, 8, 3, 2));
    assert_true(send(&fixture, 9, 4, -1));
    assert_true(match_step(fixture.match));
    assert_int_equal(match_missed(fixture.match, 1), 0);
    assert_int_equal(match_missed(fixture.match, 2), 1);
    finish(&fixture, "+1 +2 #7@3:0.5 #9@4:-1 last:-1");
}

static void any_other_game_takes_one_command_a_tick(void **state) {
    struct fixture fixture = {0};
    start(&fixture, GAME(""));
    assert_true(send(&fixture, 1, 0, 0.25));
    assert_false(send(&fixture, 2, 0, 1));
    assert_int_equal(fixture.error.code, ERROR_REFUSED);
    assert_true(match_step(fixture.match));
    finish(&fixture, "+1 +2 last:0.25");
}

static void a_seat_can_be_left_and_taken_again(void **state) {
    struct fixture fixture = {0};
    start(&fixture, GAME(""));
    assert_true(match_leave(fixture.match, 2));
    assert_true(match_join(fixture.match, 2));
    finish(&fixture, "+1 +2 -2 +2 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_that_asks_for_commands_gets_each_valid_one_in_order),
        cmocka_unit_test(any_other_game_takes_one_command_a_tick),
        cmocka_unit_test(a_seat_can_be_left_and_taken_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
