// Lua is refused its Nth allocation, as it is past a VM's limit: while a game loads, in each call,
// in scripts, and while a match is hashed, saved and loaded. Somebody must be told that it was
// memory, or else the match goes just as it would have. With FRAY_SWEEP set, every N is tried.
#include "unit.h"

#include <stdlib.h>

#include "base/hash.h"
#include "match/checkpoint.h"
#include "match/house.h"
#include "match/match.h"
#include "match/options.h"
#include "runner/game.h"
#include "script/vm.h"

enum {
    SAMPLE_SIZE = 150,
    TICKS = 2,
};

static struct {
    lua_Alloc allocate;
    uint64_t count;
    uint64_t first, last; // The numbers of those to refuse, from 1.
} ration;

static void *allocate_rationed(void *data, void *piece, size_t old_size, size_t size) {
    struct vm *vm = data;
    size_t limit = vm->max_memory;
    if (size > (piece ? old_size : 0) && ++ration.count >= ration.first &&
        ration.count <= ration.last) {
        vm->max_memory = 0;
    }
    void *resized = ration.allocate(data, piece, old_size, size);
    vm->max_memory = limit;
    return resized;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
lua_State *__real_lua_newstate(lua_Alloc allocate, void *data);

lua_State *__wrap_lua_newstate(lua_Alloc allocate, void *data) {
    lua_State *lua = __real_lua_newstate(allocate, data);
    ration.allocate = allocate;
    lua_setallocf(lua, allocate_rationed, data);
    return lua;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

struct outcome {
    uint64_t digest;    // Of each tick's hash.
    struct buffer told; // Every warning and error.
};

static void hear(void *data, int seat, const char *text, size_t size) {
    buffer_append(&((struct outcome *)data)->told, text, size);
}

static bool play_tick(struct match *match, struct house *house, struct outcome *outcome) {
    struct error error = {0};
    struct scene scene = {0};
    struct buffer checkpoint = {0};
    fray_command command = {0};
    uint64_t asked;
    uint64_t hash = 0;
    bool played = match_command(match, 1, "shout", "hello") && match_ask(match, &asked) &&
                  match_render(match, 0, &scene) &&
                  house_act(house, match, match_observe(match, 1), &command.action, &error) &&
                  match_submit(match, 1, command, &error) && match_step(match) &&
                  (!checkpoint_cause(match) || checkpoint_take(match, &checkpoint)) &&
                  match_hash(match, &hash);
    outcome->digest = hash_more(outcome->digest, &hash, sizeof hash);
    buffer_text(&outcome->told, error.message);
    buffer_free(&checkpoint);
    scene_free(&scene);
    return played;
}

// After each tick, the match goes on from a save.
static void play_match(const struct match_setup *setup, struct outcome *outcome) {
    struct match *match = match_start(setup);
    struct house *house = house_create(setup, 1);
    struct buffer saved = {0};
    while (match_tick(match) < TICKS && play_tick(match, house, outcome) &&
           match_save(match, &saved)) {
        match_free(match);
        match = match_load(setup, buffer_span(&saved));
        saved.size = 0;
    }
    buffer_text(&outcome->told, match_failure(match) ? match_failure(match)->message : "");
    buffer_free(&saved);
    house_free(house);
    match_free(match);
}

static struct outcome play(uint64_t first_refused, uint64_t last_refused) {
    ration.count = 0;
    ration.first = first_refused;
    ration.last = last_refused;
    struct outcome outcome = {0};
    struct error error = {0};
    struct game *game =
        game_open(&(struct game_request){.name = "tests/unit/lua_refusals"}, &error);
    fray_value options;
    if (game && options_from_settings(&game->rules, NULL, NULL, &game->arena, &options, &error)) {
        play_match(&(struct match_setup){&game->rules, &options, random_key_of("1"), 1,
                                         .log = {hear, &outcome}},
                   &outcome);
    }
    buffer_text(&outcome.told, error.message);
    game_close(game);
    return outcome;
}

// Lua collects its garbage and asks once more, so a refusal may be of one, of two, or for good.
static void a_refusal_is_named_or_changes_nothing(void **state) {
    struct outcome sound = play(0, 0);
    assert_wrote(&sound.told, "");

    const uint64_t count = ration.count;
    const uint64_t stride = getenv("FRAY_SWEEP") ? 1 : 1 + count / SAMPLE_SIZE;
    const uint64_t lengths[] = {1, 2, UINT32_MAX};
    uint64_t named = 0;
    for (uint64_t number = 1, tries = 0; number <= count; number += stride, tries++) {
        struct outcome outcome = play(number, number + lengths[tries % COUNT_OF(lengths)] - 1);
        const char *told = buffer_string(&outcome.told);
        if (*told ? !strstr(told, "MiB of memory") : outcome.digest != sound.digest) {
            FAIL("allocation %d of %d: %s", (int)number, (int)count, *told ? told : "other hashes");
        }
        named += *told != 0;
        buffer_free(&outcome.told);
    }
    print_message("%d of %d allocations were refused and named\n", (int)named, (int)count);
    assert_true(2 * named * stride > count);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_refusal_is_named_or_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
