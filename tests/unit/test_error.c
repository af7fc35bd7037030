// The messages of errors.
#include "unit.h"

#include <errno.h>

#include "base/text.h"

static void an_error_grows_at_both_ends_and_keeps_its_code(void **state) {
    struct error error;
    assert_false(error_set(&error, ERROR_GAME, "100%% wrong"));
    assert_false(error_prefix(&error, "line %d: ", 3));
    assert_false(error_append(&error, "; try %s", "again"));
    assert_error(&error, ERROR_GAME, "line 3: 100% wrong; try again");
}

static void an_error_cut_inside_a_character_is_still_utf8(void **state) {
    struct error error;
    error_set(&error, ERROR_GAME, "%*s€", ERROR_MESSAGE_SIZE - 3, "");
    error_append(&error, "more");
    assert_int_equal(strlen(error.message), ERROR_MESSAGE_SIZE - 1);
    assert_true(text_is_utf8(error.message, strlen(error.message)));
}

static void a_system_error_names_its_cause(void **state) {
    struct error error;
    errno = ENOENT;
    error_system(&error, "cannot read %s", "a");
    assert_error(&error, ERROR_NOT_FOUND, "cannot read a: No such file");
    errno = EACCES;
    error_system(&error, "cannot read %s", "a");
    assert_error(&error, ERROR_SYSTEM, "cannot read a: Permission denied");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_grows_at_both_ends_and_keeps_its_code),
        cmocka_unit_test(an_error_cut_inside_a_character_is_still_utf8),
        cmocka_unit_test(a_system_error_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
