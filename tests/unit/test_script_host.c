// The contract's hooks name no language: here a host of another one serves them.
#include <stdio.h>
#include <stdlib.h>

#include "match_fixture.h"

#include "match/addons/addon.h"

struct bid {
    int32_t amount;
};

static void bid(fray_context *fray, void *state, const fray_input *inputs) {
    struct bid bid = {.amount = 10};
    if (fray_call_hook(fray, 0, &bid)) {
        fray_set_score(fray, 1, fray_score(fray, 1) + bid.amount);
    }
}

static void begin(fray_context *fray, void *state) {
}

static const fray_hook HOOKS[] = {
    {"bid", FRAY_PARAMETERS({"amount: int", offsetof(struct bid, amount), true})},
    {0},
};

static const fray_game AUCTION = {
    .contract = FRAY_CONTRACT,
    .name = "auction",
    .author = "Fray",
    .version = "1",
    .players = {1, 1},
    .scripting.hooks = HOOKS,
    .init = begin,
    .step = bid,
    .observe = observe_nothing,
};

// The language has one sentence: "HOOK DETAIL FACTOR" multiplies a detail, and 0 cancels the hook.
struct sentence {
    char hook[16], detail[16], factor[16];
};

static void open_sentence(struct addon *addon) {
    struct sentence *sentence = addon->vm = test_calloc(1, sizeof *sentence);
    assert_int_equal(sscanf((const char *)addon->source->file->content.bytes, "%15s %15s %15s",
                            sentence->hook, sentence->detail, sentence->factor),
                     3);
}

static void close_sentence(struct addon *addon) {
    test_free(addon->vm);
    addon->vm = NULL;
}

static enum addon_outcome call_sentence(struct addon *addon, const struct addon_call *call,
                                        struct error *error) {
    const struct sentence *sentence = addon->vm;
    const struct vocabulary *vocabulary = addon->all->vocabulary;
    if (call->work == WORK_LOADING) {
        for (uint32_t hook = 0; hook < vocabulary->hook_count; hook++) {
            if (strcmp(vocabulary->hooks[hook].name, sentence->hook) == 0) {
                addon_bind(addon, (int)hook, NULL, TIMING_USUAL, 1);
            }
        }
        return ADDON_DONE;
    }
    const struct parameter *detail =
        term_find(&vocabulary->hooks[call->work], sentence->detail, error);
    int factor = (int)strtol(sentence->factor, NULL, 10);
    if (!detail) {
        return ADDON_MISTAKEN;
    }
    FIELD_AS(int32_t, &detail->field, call->details) *= factor;
    return factor == 0 ? ADDON_CANCELLED : ADDON_DONE;
}

static const struct script_host SENTENCES = {".txt", open_sentence, close_sentence,
                                             .call = call_sentence};

// After so many ticks, with two mods.
static double score_with(struct fixture *fixture, const char *first, const char *second,
                         int ticks) {
    static const char *const NAMES[] = {"@first/mod.txt", "@second/mod.txt", NULL};
    fixture_open(fixture, "tests/unit", &AUCTION, 1);
    files_provide(fixture->files, NAMES[0], span_of(first));
    files_provide(fixture->files, NAMES[1], span_of(second));
    fixture->rules.script_host = &SENTENCES;
    fixture->rules.mod_scripts = NAMES;
    fixture->match = match_start(&fixture->setup);
    for (uint64_t asked; ticks > 0 && match_ask(fixture->match, &asked); ticks--) {
        match_step(fixture->match);
    }
    return match_standing(fixture->match)->scores[1];
}

static void each_script_changes_what_the_last_has_left(void **state) {
    struct fixture fixture = {0};
    assert_true(score_with(&fixture, "bid amount 2", "bid amount 3", 2) == 120);
    fixture_close(&fixture);
}

static void a_script_that_cancels_is_the_last_to_be_called(void **state) {
    struct fixture fixture = {0};
    assert_true(score_with(&fixture, "bid amount 0", "bid nonsense 3", 2) == 0);
    assert_string_equal(buffer_string(&fixture.log), "");
    fixture_close(&fixture);
}

static void a_script_that_keeps_failing_leaves_the_others_running(void **state) {
    struct fixture fixture = {0};
    assert_true(score_with(&fixture, "bid amuont 2", "bid amount 3", 20) == 600);
    assert_non_null(strstr(buffer_string(&fixture.log), "first/mod.txt is switched off"));
    fixture_close(&fixture);
}

static void assert_refused(fray_scripting offer, const char *words) {
    fray_game game = AUCTION;
    game.scripting = offer;
    assert_game_refused(&game, words);
}

static void do_nothing(fray_context *fray, void *state, void *arguments) {
}

#define HOOK(...) .hooks = ((const fray_hook[]){{__VA_ARGS__}, {0}})
#define FUNCTION(...) .functions = ((const fray_function[]){{__VA_ARGS__}, {0}})

static void a_wrong_offer_is_refused(void **state) {
    assert_refused((fray_scripting){HOOK("touch", NULL)}, "there is a 'touch' already");
    assert_refused((fray_scripting){HOOK("bid", FRAY_PARAMETERS({.declaration = "bids: int[]"}))},
                   "in scripting.hooks, 'bid': \"bids: int[]\": expected bool, int");
    assert_refused((fray_scripting){FUNCTION(.declaration = "pay")}, "it needs a call");
    assert_refused((fray_scripting){FUNCTION("pay", FRAY_PARAMETERS({"to: entity", .offset = 4}),
                                             16, do_nothing)},
                   "it does not fit a struct of 16 bytes");
    assert_refused((fray_scripting){HOOKS, .constants = FRAY_STRINGS("LIMIT: int")},
                   "LIMIT needs a value");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_script_changes_what_the_last_has_left),
        cmocka_unit_test(a_script_that_cancels_is_the_last_to_be_called),
        cmocka_unit_test(a_script_that_keeps_failing_leaves_the_others_running),
        cmocka_unit_test(a_wrong_offer_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
