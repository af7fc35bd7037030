// Text: UTF-8, and the clean form of a file.
#include "unit.h"

#include <locale.h>
#include <wchar.h>

#include "base/text.h"

static void assert_normalized(struct span saved, const char *clean) {
    struct buffer text = {0};
    buffer_append(&text, saved.bytes, saved.size);
    text_normalize(&text);
    assert_wrote(&text, clean);
}

static void every_character_is_accepted_whole_and_refused_cut(void **state) {
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    for (wchar_t point = 1; point <= 0x10ffff; point = point == 0xd7ff ? 0xe000 : point + 1) {
        char bytes[8];
        size_t size = wcrtomb(bytes, point, NULL);
        assert_int_equal(text_character_size(bytes, size), size);
        assert_int_equal(text_character_count(bytes, size), 1);
        assert_int_equal(text_is_utf8(bytes, size - 1), size == 1);
    }
}

static void ill_formed_sequences_are_not_utf8(void **state) {
    static const char *const ILL_FORMED[] = {
        "\x80",             // A continuation alone.
        "\xc3(",            // A lead without one.
        "\xc0\xaf",         // '/' in two bytes,
        "\xe0\x80\xaf",     // in three,
        "\xf0\x80\x80\xaf", // and in four.
        "\xed\xa0\x80",     // The first surrogate.
        "\xed\xbf\xbf",     // The last.
        "\xf4\x90\x80\x80", // Past the end of Unicode.
        "\xff",
    };
    for (size_t i = 0; i < COUNT_OF(ILL_FORMED); i++) {
        assert_false(text_is_utf8(ILL_FORMED[i], strlen(ILL_FORMED[i])));
    }
}

static void mending_replaces_only_the_broken_bytes(void **state) {
    char text[] = "é\xff€\xe2\x82";
    text_mend(text, strlen(text));
    assert_string_equal(text, "é?€??");
}

static void every_line_ending_becomes_a_line_feed(void **state) {
    assert_normalized((struct span)SPAN("a\r\nb\rc\n\r\r\nd\r"), "a\nb\nc\n\n\nd\n");
    assert_normalized((struct span)SPAN(""), "");
}

static void a_byte_order_mark_is_dropped_only_at_the_start(void **state) {
    assert_normalized((struct span)SPAN("\ufeffx\ufeff"), "x\ufeff");
    assert_normalized((struct span)SPAN("\xff\xfe"), "");
}

static void utf16_needs_no_mark(void **state) {
    assert_normalized((struct span)SPAN("x\0\xe9\0\xac\x20\r\0\n\0"), "x\u00e9\u20ac\n");
    assert_normalized((struct span)SPAN("\0x\0\xe9\x20\xac\0\r\0\n"), "x\u00e9\u20ac\n");
}

static void utf16_in_either_order_becomes_utf8(void **state) {
    assert_normalized((struct span)SPAN("\xff\xfex\0\xe9\0\xac\x20\x3d\xd8\x0d\xdc\r\0\n\0"),
                      "xé€🐍\n");
    assert_normalized((struct span)SPAN("\xfe\xff\0x\0\xe9\x20\xac\xd8\x3d\xdc\x0d\0\r\0\n"),
                      "xé€🐍\n");
}

static void half_a_surrogate_pair_does_not_swallow_what_follows(void **state) {
    assert_normalized((struct span)SPAN("\xff\xfe\x3d\xd8\n\0\x0d\xdcx\0"), "\ufffd\n\ufffdx");
}

static void a_terminal_gets_no_control_characters(void **state) {
    struct buffer out = {0};
    const char *text = "\033[2Jé\t\r\n\177\302\233m£";
    text_append_printable(&out, text, strlen(text));
    assert_wrote(&out, "?[2Jé\t?\n??m£");
}

static void endings_match_in_any_case(void **state) {
    assert_true(text_ends_with("Main.PY", ".py"));
    assert_false(text_ends_with("main.pyc", ".py"));
    assert_false(text_ends_with("py", ".py"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_is_accepted_whole_and_refused_cut),
        cmocka_unit_test(ill_formed_sequences_are_not_utf8),
        cmocka_unit_test(mending_replaces_only_the_broken_bytes),
        cmocka_unit_test(every_line_ending_becomes_a_line_feed),
        cmocka_unit_test(a_byte_order_mark_is_dropped_only_at_the_start),
        cmocka_unit_test(utf16_needs_no_mark),
        cmocka_unit_test(utf16_in_either_order_becomes_utf8),
        cmocka_unit_test(half_a_surrogate_pair_does_not_swallow_what_follows),
        cmocka_unit_test(a_terminal_gets_no_control_characters),
        cmocka_unit_test(endings_match_in_any_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
