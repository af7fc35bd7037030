// Arenas.
#include "unit.h"

#include <stdalign.h>

#include "base/arena.h"

static void assert_filled(const uint8_t *bytes, size_t size, uint8_t byte) {
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(bytes[i], byte);
    }
}

static void pieces_are_zeroed_aligned_and_apart_even_after_a_reset(void **state) {
    struct random random = seeded("pieces");
    struct arena arena = {0};
    for (int round = 0; round < 3; round++) {
        struct span pieces[200];
        for (size_t i = 0; i < COUNT_OF(pieces); i++) {
            size_t size = random_below(&random, i % 20 ? 40 : 20000);
            uint8_t *piece = arena_allocate(&arena, size);
            assert_int_equal((uintptr_t)piece % alignof(max_align_t), 0);
            assert_filled(piece, size, 0);
            pieces[i] = (struct span){memset(piece, (int)i + 1, size), size};
        }
        for (size_t i = 0; i < COUNT_OF(pieces); i++) {
            assert_filled(pieces[i].bytes, pieces[i].size, (uint8_t)(i + 1));
        }
        arena_reset(&arena);
    }
    arena_free(&arena);
}

static void steady_use_settles_in_one_block(void **state) {
    struct arena arena = {0};
    const struct arena_block *blocks[5];
    for (size_t round = 0; round < COUNT_OF(blocks); round++) {
        for (int i = 0; i < 1000; i++) {
            arena_allocate(&arena, 100);
        }
        blocks[round] = arena.newest;
        arena_reset(&arena);
    }
    assert_ptr_equal(blocks[2], blocks[4]);
    arena_free(&arena);
}

static void copies_end_with_a_zero_byte(void **state) {
    struct arena arena = {0};
    assert_string_equal(arena_copy(&arena, "seats", 4), "seat");
    assert_string_equal(arena_copy(&arena, NULL, 0), "");
    assert_string_equal(arena_format(&arena, "%s %d", "seat", 12), "seat 12");
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_are_zeroed_aligned_and_apart_even_after_a_reset),
        cmocka_unit_test(steady_use_settles_in_one_block),
        cmocka_unit_test(copies_end_with_a_zero_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
