// Advice about misspelt names.
#include "unit.h"

#include "base/spelling.h"
#include "fray/game.h"

static void assert_advice(const char *typed, const char *const *names, const char *advice) {
    struct spelling spelling = {.typed = typed};
    struct error error = {0};
    spelling_offer_all(&spelling, names);
    assert_false(spelling_advise(&spelling, &error));
    assert_string_equal(error.message, advice);
}

static void each_kind_of_slip_finds_the_name(void **state) {
    static const char *const SLIPS[] = {"widh", "widtth", "wisth", "widht", "WIDTH"};
    for (size_t i = 0; i < COUNT_OF(SLIPS); i++) {
        assert_advice(SLIPS[i], FRAY_STRINGS("height", "width"), "; did you mean 'width'?");
    }
}

static void the_nearest_of_several_near_names_wins(void **state) {
    assert_advice("player_stat", FRAY_STRINGS("player_seats", "player_state", "player_start2"),
                  "; did you mean 'player_state'?");
}

static void a_name_like_none_gets_the_choices(void **state) {
    assert_advice("speed", FRAY_STRINGS("height", "width"), "; the choices are height, width");
    assert_advice("z", FRAY_STRINGS("x", "y"), "; the choices are x, y");
    assert_advice("", FRAY_STRINGS("width"), "; the choices are width");
    assert_advice("speed", (const char *const[]){NULL}, "; there are none");
}

static void a_long_list_is_cut_between_names_but_searched_to_its_end(void **state) {
    struct spelling spelling = {.typed = "hazrd"};
    struct error error = {0};
    for (int i = 0; i < 100; i++) {
        spelling_offer(&spelling, "option");
    }
    spelling_advise(&spelling, &error);
    assert_error(&error, ERROR_NONE, "option, option and more");
    spelling_offer(&spelling, "hazard");
    assert_string_equal(spelling.nearest, "hazard");
}

static void an_enormous_name_is_near_nothing(void **state) {
    char enormous[1000] = {0};
    memset(enormous, 'a', sizeof enormous - 1);
    assert_advice(enormous, FRAY_STRINGS("a", enormous), "; the choices are a and more");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_slip_finds_the_name),
        cmocka_unit_test(the_nearest_of_several_near_names_wins),
        cmocka_unit_test(a_name_like_none_gets_the_choices),
        cmocka_unit_test(a_long_list_is_cut_between_names_but_searched_to_its_end),
        cmocka_unit_test(an_enormous_name_is_near_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
