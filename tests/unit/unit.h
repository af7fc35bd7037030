// What every program of unit tests starts from: cmocka, a few assertions, and seeded randomness.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/random.h"

// The bytes of a string literal, zeros included.
#define SPAN(literal) \
    { (const uint8_t *)(literal), sizeof(literal) - 1 }

// The test goes no further, which the analyser cannot tell from cmocka's own declaration.
#define FAIL(...) (fail_with(__VA_ARGS__), __builtin_unreachable())

PRINTF_LIKE(1) static inline void fail_with(const char *format, ...) {
    va_list list;
    va_start(list, format);
    vprint_error(format, list);
    va_end(list);
    print_error("\n");
    fail();
}

// cmocka's own compares floats.
// NOLINTNEXTLINE(readability-identifier-naming): it is named as cmocka's are.
#define assert_near(got, expected, slack) check_near(got, expected, slack, __LINE__)

static inline void check_near(double got, double expected, double slack, int line) {
    if (!(got >= expected - slack && got <= expected + slack)) {
        FAIL("line %d: expected %.9g within %g, got %.9g", line, expected, slack, got);
    }
}

static inline void assert_span(struct span got, struct span expected) {
    assert_int_equal(got.size, expected.size);
    assert_memory_equal(got.bytes, expected.bytes, got.size);
}

// Checks what a buffer holds, and frees it.
static inline void assert_wrote(struct buffer *buffer, const char *expected) {
    assert_string_equal(buffer_string(buffer), expected);
    assert_int_equal(buffer->size, strlen(expected));
    buffer_free(buffer);
}

static inline void assert_error(const struct error *error, enum error_code code, const char *part) {
    if (error->code != code || !strstr(error->message, part)) {
        FAIL("expected error %d with \"%s\", got %d: %s", code, part, error->code, error->message);
    }
}

static inline struct random seeded(const char *seed) {
    struct random random;
    struct random_key key = random_key_of(seed);
    random_start(&random, &key, 0);
    return random;
}

static inline double draw_between(struct random *random, double low, double high) {
    return low + (high - low) * random_fraction(random);
}
