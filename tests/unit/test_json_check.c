// The quick check of JSON, beside Jansson's.
#include "unit.h"

#include <jansson.h>

#include "base/json_check.h"

static void what_games_usually_send_needs_no_parser(void **state) {
    assert_true(json_is_plainly_sound("null"));
    assert_true(json_is_plainly_sound("{\"at\": [1, -0.5, 20], \"by\":{}, \"is\":[true,\"a b\"]}"));
}

static void it_accepts_nothing_that_jansson_refuses(void **state) {
    static const char *const PIECES[] = {
        "{",  "}", "[", "]", ",", ":", "\"a\"", "\"a\":", "\"",   "\\",   " ",
        "\n", "0", "7", "-", ".", "e", "true",  "nul",    "null", "\xff", "9999999999"};
    struct random random = seeded("json");
    struct buffer text = {0};
    int accepted = 0;
    for (int round = 0; round < 200000; round++) {
        text.size = 0;
        for (uint64_t count = random_below(&random, 7); count > 0; count--) {
            buffer_text(&text, PIECES[random_below(&random, COUNT_OF(PIECES))]);
        }
        if (json_is_plainly_sound(buffer_string(&text))) {
            json_t *parsed = json_loads(buffer_string(&text), JSON_DECODE_ANY, NULL);
            assert_non_null(parsed);
            json_decref(parsed);
            accepted++;
        }
    }
    assert_in_range(accepted, 1000, 100000);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_games_usually_send_needs_no_parser),
        cmocka_unit_test(it_accepts_nothing_that_jansson_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
