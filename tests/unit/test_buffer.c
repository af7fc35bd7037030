// Buffers, and the reader that is their inverse.
#include "unit.h"

#include <stdlib.h>

#include "base/reader.h"

static void numbers_are_written_as_protobuf_writes_them(void **state) {
    struct buffer out = {0};
    buffer_varint(&out, 150);
    buffer_varint(&out, UINT64_MAX);
    buffer_signed(&out, -1);
    buffer_signed(&out, 1);
    buffer_signed(&out, INT32_MIN);
    buffer_fixed32(&out, 0x01020304);
    buffer_double(&out, 1.5);
    assert_span(buffer_span(&out), (struct span)SPAN("\x96\x01"
                                                     "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"
                                                     "\x01\x02\xff\xff\xff\xff\x0f"
                                                     "\x04\x03\x02\x01"
                                                     "\0\0\0\0\0\0\xf8\x3f"));
    buffer_free(&out);
}

static void write_every_form(struct buffer *out, uint64_t number) {
    buffer_byte(out, (uint8_t)number);
    buffer_varint(out, number);
    buffer_signed(out, (int64_t)~number);
    buffer_fixed32(out, (uint32_t)number);
    buffer_fixed64(out, number);
    buffer_double(out, (double)number / 3);
    buffer_sized(out, &number, sizeof number);
}

static bool reads_every_form(struct reader *reader, uint64_t number) {
    return reader_byte(reader) == (uint8_t)number && reader_varint(reader) == number &&
           reader_signed(reader) == (int64_t)~number &&
           reader_fixed32(reader) == (uint32_t)number && reader_fixed64(reader) == number &&
           reader_double(reader) == (double)number / 3 &&
           span_equal(reader_sized(reader), (struct span){(uint8_t *)&number, sizeof number});
}

static void numbers_of_every_length_read_back(void **state) {
    struct random random = seeded("round trip");
    for (int sample = 0; sample < 6400; sample++) {
        uint64_t number = random_bits(&random) >> (sample % 64);
        struct buffer out = {0};
        write_every_form(&out, number);
        struct reader reader = reader_of(buffer_span(&out));
        assert_true(reads_every_form(&reader, number));
        assert_true(reader_finished(&reader));
        buffer_free(&out);
    }
}

static void bytes_cut_short_anywhere_fail_the_reader(void **state) {
    const uint64_t number = 0x8182838485868788;
    struct buffer whole = {0};
    write_every_form(&whole, number);
    for (size_t size = 0; size < whole.size; size++) {
        // A copy of just this size, so that the sanitizer sees a read past its end.
        uint8_t *cut = memcpy(memory_resize(NULL, size), whole.bytes, size);
        struct reader reader = reader_of((struct span){cut, size});
        assert_false(reads_every_form(&reader, number));
        assert_true(reader.failed);
        free(cut);
    }
    buffer_free(&whole);
}

static void a_failed_reader_gives_only_zeros(void **state) {
    struct arena arena = {0};
    struct reader reader = reader_of((struct span)SPAN("\1\2\3"));
    assert_int_equal(reader_fixed32(&reader), 0);
    assert_int_equal(reader_byte(&reader), 0);
    assert_string_equal(reader_text(&reader, &arena), "");
    assert_false(reader_finished(&reader));
    arena_free(&arena);
}

static void a_varint_of_eleven_bytes_is_refused(void **state) {
    struct reader reader =
        reader_of((struct span)SPAN("\x81\x80\x80\x80\x80\x80\x80\x80\x80\x80\x01"));
    assert_int_equal(reader_varint(&reader), 0);
    assert_true(reader.failed);
}

static void a_bound_is_inclusive(void **state) {
    struct reader reader = reader_of((struct span)SPAN("\7\7"));
    assert_int_equal(reader_bounded(&reader, 7), 7);
    assert_int_equal(reader_bounded(&reader, 6), 0);
    assert_true(reader.failed);
}

static void a_count_larger_than_the_input_is_refused(void **state) {
    struct reader honest = reader_of((struct span)SPAN("\2ab"));
    assert_int_equal(reader_count(&honest), 2);
    struct reader boastful = reader_of((struct span)SPAN("\177ab"));
    assert_int_equal(reader_count(&boastful), 0);
    assert_true(boastful.failed);
}

static void a_length_filled_in_afterwards_equals_one_known_before(void **state) {
    static const size_t SIZES[] = {0, 1, 127, 128, 255, 256, 16383, 16384};
    uint8_t content[16384];
    for (size_t i = 0; i < sizeof content; i++) {
        content[i] = (uint8_t)(i % 251);
    }
    struct buffer before = {0};
    struct buffer afterwards = {0};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        buffer_sized(&before, content, SIZES[i]);
        size_t begun = buffer_begin_sized(&afterwards);
        buffer_append(&afterwards, content, SIZES[i]);
        buffer_end_sized(&afterwards, begun);
    }
    assert_span(buffer_span(&afterwards), buffer_span(&before));
    buffer_free(&before);
    buffer_free(&afterwards);
}

static void formatted_text_of_any_length_is_whole(void **state) {
    for (int width = 1; width < 600; width++) {
        struct buffer out = {0};
        buffer_format(&out, "%*s", width, "x");
        assert_int_equal(out.size, width);
        buffer_drop_front(&out, (size_t)width - 1);
        assert_wrote(&out, "x");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_written_as_protobuf_writes_them),
        cmocka_unit_test(numbers_of_every_length_read_back),
        cmocka_unit_test(bytes_cut_short_anywhere_fail_the_reader),
        cmocka_unit_test(a_failed_reader_gives_only_zeros),
        cmocka_unit_test(a_varint_of_eleven_bytes_is_refused),
        cmocka_unit_test(a_bound_is_inclusive),
        cmocka_unit_test(a_count_larger_than_the_input_is_refused),
        cmocka_unit_test(a_length_filled_in_afterwards_equals_one_known_before),
        cmocka_unit_test(formatted_text_of_any_length_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
