// Random numbers.
#include "unit.h"

// Pearson's statistic for even odds exceeds this once in 10,000 tries, with 15 degrees of freedom.
static const double CHI_SQUARED_LIMIT = 44.3;

enum {
    BINS = 16,
    DRAWS = 64000
};

static void assert_even(const int counts[BINS]) {
    double expected = (double)DRAWS / BINS;
    double statistic = 0;
    for (int i = 0; i < BINS; i++) {
        statistic += (counts[i] - expected) * (counts[i] - expected) / expected;
    }
    assert_true(statistic < CHI_SQUARED_LIMIT);
}

// TC1 of draft-strombergson-chacha-test-vectors: 8 rounds, a 256-bit key, the first two blocks.
static void a_zero_key_gives_the_published_chacha8_stream(void **state) {
    struct random random;
    random_start(&random, &(struct random_key){0}, 0);
    struct buffer stream = {0};
    for (int i = 0; i < 32; i++) {
        buffer_format(&stream, "%08x", __builtin_bswap32(random_word(&random)));
    }
    assert_wrote(&stream, "3e00ef2f895f40d67f5bb8e81f09a5a12c840ec3ce9a7f3b181be188ef711a1e"
                          "984ce172b9216f419f445367456d5619314a42a3da86b001387bfdb80e0cfe42"
                          "d2aefa0deaa5c151bf0adb6c01f2a5adc0fd581259f9a2aadcf20f8fd566a26b"
                          "5032ec38bbc5da98ee0c6f568b872a65a08abf251deb21bb4b56e5d8821e68aa");
}

static void setting_the_position_resumes_the_stream(void **state) {
    uint32_t words[100];
    struct random original = seeded("position");
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        words[i] = random_word(&original);
    }
    for (size_t i = COUNT_OF(words); i-- > 0;) {
        struct random fresh = seeded("position");
        fresh.position = original.position = i;
        assert_int_equal(random_word(&fresh), words[i]);
        assert_int_equal(random_word(&original), words[i]);
    }
}

static void no_two_seeds_or_streams_start_alike(void **state) {
    static const char *const SEEDS[] = {"", "0", "1", "2", "01", "10", "a", "A", "a longer seed"};
    static const uint64_t STREAMS[] = {0, 1, 2, UINT64_C(1) << 32};
    uint64_t firsts[COUNT_OF(SEEDS) * COUNT_OF(STREAMS)];
    for (size_t i = 0; i < COUNT_OF(firsts); i++) {
        struct random random;
        struct random_key key = random_key_of(SEEDS[i / COUNT_OF(STREAMS)]);
        random_start(&random, &key, STREAMS[i % COUNT_OF(STREAMS)]);
        firsts[i] = random_bits(&random);
        for (size_t earlier = 0; earlier < i; earlier++) {
            assert_int_not_equal(firsts[earlier], firsts[i]);
        }
    }
}

// Under three quarters of the range, a plain remainder or product favours some results two to one.
static void bounded_draws_are_even_in_their_high_and_low_digits(void **state) {
    static const uint64_t BOUNDS[] = {48, UINT64_C(3) << 30, UINT64_C(3) << 62};
    struct random random = seeded("bounded");
    for (size_t i = 0; i < COUNT_OF(BOUNDS); i++) {
        int high[BINS] = {0};
        int low[BINS] = {0};
        for (int draw = 0; draw < DRAWS; draw++) {
            uint64_t number = random_below(&random, BOUNDS[i]);
            assert_true(number < BOUNDS[i]);
            high[number / (BOUNDS[i] / BINS)]++;
            low[number % 48 / 3]++;
        }
        assert_even(high);
        assert_even(low);
    }
}

static void a_bound_of_zero_gives_all_64_bits(void **state) {
    struct random first = seeded("whole");
    struct random second = first;
    assert_int_equal(random_below(&first, 0), random_bits(&second));
}

static void fractions_are_even_from_zero_to_one(void **state) {
    struct random random = seeded("fractions");
    int counts[BINS] = {0};
    for (int draw = 0; draw < DRAWS; draw++) {
        double fraction = random_fraction(&random);
        assert_true(fraction >= 0 && fraction < 1);
        counts[(int)(fraction * BINS)]++;
    }
    assert_even(counts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zero_key_gives_the_published_chacha8_stream),
        cmocka_unit_test(setting_the_position_resumes_the_stream),
        cmocka_unit_test(no_two_seeds_or_streams_start_alike),
        cmocka_unit_test(bounded_draws_are_even_in_their_high_and_low_digits),
        cmocka_unit_test(a_bound_of_zero_gives_all_64_bits),
        cmocka_unit_test(fractions_are_even_from_zero_to_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
