// The JSON writer, against Jansson's reader.
#include "unit.h"

#include <jansson.h>
#include <math.h>

#include "base/json.h"
#include "base/text.h"
#include "net/sse.h"

static json_t *read_back(struct buffer *out) {
    size_t flags = JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    json_t *json = json_loadb((const char *)out->bytes, out->size, flags, NULL);
    assert_non_null(json);
    buffer_free(out);
    return json;
}

static void any_bytes_make_a_string_and_utf8_survives(void **state) {
    struct random random = seeded("strings");
    for (int sample = 0; sample < 5000; sample++) {
        char text[12];
        for (size_t i = 0; i < sizeof text; i++) {
            text[i] = (char)random_below(&random, sample % 2 ? 128 : 256);
        }
        struct buffer out = {0};
        json_write_string(&out, text, sizeof text);
        json_t *json = read_back(&out);
        if (text_is_utf8(text, sizeof text)) {
            assert_int_equal(json_string_length(json), sizeof text);
            assert_memory_equal(json_string_value(json), text, sizeof text);
        }
        json_decref(json);
    }
}

static void a_string_cannot_close_a_script_element(void **state) {
    struct buffer out = {0};
    json_write_text(&out, "</script>é\xff");
    assert_wrote(&out, "\"\\u003c/script>é\\ufffd\"");
}

static void every_finite_number_reads_back_the_same(void **state) {
    struct random random = seeded("numbers");
    for (int sample = 0; sample < 20000; sample++) {
        int power = sample % 2 ? sample % 80 - 10 : sample % 2098 - 1074;
        double number = ldexp(random_fraction(&random) * 2 - 1, power);
        struct buffer out = {0};
        json_write_number(&out, number);
        json_t *json = read_back(&out);
        assert_true(json_number_value(json) == number);
        json_decref(json);
    }
}

static void numbers_take_no_more_digits_than_they_need(void **state) {
    static const double NUMBERS[] = {3, -0.0, 0.1, 0.1 + 0.2, -1e300};
    struct buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        json_write_comma(&out);
        json_write_number(&out, NUMBERS[i]);
    }
    assert_wrote(&out, "3,0,0.1,0.30000000000000004,-1e+300");
}

static void members_have_commas_between_them(void **state) {
    struct buffer out = {0};
    buffer_byte(&out, '{');
    json_write_key(&out, "least");
    json_write_integer(&out, INT64_MIN);
    json_write_key(&out, "hash");
    json_write_hash(&out, 0x0123456789abcdef);
    assert_wrote(&out, "{\"least\":-9223372036854775808,\"hash\":\"0123456789abcdef\"");
}

static void a_document_of_several_lines_is_one_event(void **state) {
    struct buffer document = {0};
    struct buffer out = {0};
    json_write_document(&document, "[1,\n\n2,\r3]");
    sse_encode(&out, NULL, 7, buffer_span(&document));
    buffer_free(&document);
    assert_wrote(&out, "id: 7\ndata: [1,  2, 3]\n\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_make_a_string_and_utf8_survives),
        cmocka_unit_test(a_string_cannot_close_a_script_element),
        cmocka_unit_test(every_finite_number_reads_back_the_same),
        cmocka_unit_test(numbers_take_no_more_digits_than_they_need),
        cmocka_unit_test(members_have_commas_between_them),
        cmocka_unit_test(a_document_of_several_lines_is_one_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
