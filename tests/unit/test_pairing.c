// Who meets whom, in each format of tournament.
#include "sample_tournaments.h"

enum {
    MOST_ENTRANTS = 13,
    CASES = 60,
};

static const struct world EQUALS = {.seed = "equals"};

static int draw_whole(struct random *random, int low, int high) {
    return low + (int)random_below(random, (uint64_t)high - (uint64_t)low + 1);
}

static struct tournament_setup draw_setup(struct random *random, const struct format *format) {
    int most = format == &ROUND_ROBIN_FORMAT ? 8 : MOST_ENTRANTS;
    struct tournament_setup setup = {format, .seed = "pairing"};
    setup.entrant_count = draw_whole(random, 2, most);
    setup.side_count = draw_whole(random, 2, 6);
    setup.amount = draw_whole(random, 1, 9);
    return setup;
}

static int compare_numbers(const void *first, const void *second) {
    const struct played *left = first;
    const struct played *right = second;
    return (left->pairing.number > right->pairing.number) -
           (left->pairing.number < right->pairing.number);
}

static size_t sort_history(struct buffer *history) {
    size_t count = BUFFER_COUNT(history, struct played);
    qsort(buffer_reserve(history, 1) - history->size, count, sizeof(struct played),
          compare_numbers);
    return count;
}

// A bit for each entrant of the match, none of whom may sit twice.
static unsigned entrants_of(const struct pairing *pairing, int side_count) {
    unsigned bits = 0;
    for (int side = 0; side < side_count; side++) {
        unsigned bit = pairing->entrants[side] >= 0 ? 1U << pairing->entrants[side] : 0;
        assert_false(bits & bit);
        bits |= bit;
    }
    return bits;
}

static void assert_same_standings(const struct tournament *first, const struct tournament *second) {
    struct arena arena = {0};
    struct standings left = standings_of(first, &arena);
    struct standings right = standings_of(second, &arena);
    assert_int_equal(left.count, right.count);
    for (int i = 0; i < left.count; i++) {
        assert_int_equal(left.placings[i].entrant, right.placings[i].entrant);
        assert_memory_equal(&left.placings[i].rating, &right.placings[i].rating,
                            sizeof(struct estimate));
        assert_memory_equal(left.placings[i].career, right.placings[i].career,
                            offsetof(struct career, scores));
    }
    assert_true(left.verdict.p_value == right.verdict.p_value);
    arena_free(&arena);
}

static void in_a_round_robin_every_full_table_plays_exactly_the_matches_asked_for(void **state) {
    struct random random = seeded("round robin");
    for (int i = 0; i < CASES; i++) {
        struct tournament_setup setup = draw_setup(&random, &ROUND_ROBIN_FORMAT);
        struct buffer history = {0};
        tournament_free(play_all(&setup, &EQUALS, 3, &history));
        int counts[1 << 8] = {0};
        for (size_t k = 0; k < BUFFER_COUNT(&history, struct played); k++) {
            counts[entrants_of(&BUFFER_ITEMS(&history, struct played)[k].pairing,
                               setup.side_count)]++;
        }
        int width = setup.side_count < setup.entrant_count ? setup.side_count : setup.entrant_count;
        for (unsigned bits = 0; bits < 1U << setup.entrant_count; bits++) {
            assert_int_equal(counts[bits], __builtin_popcount(bits) == width ? setup.amount : 0);
        }
        buffer_free(&history);
    }
}

static void assert_rotates(const struct played *heat, int side_count) {
    unsigned all = entrants_of(&heat->pairing, side_count);
    for (int side = 0; side < side_count; side++) {
        struct pairing column;
        for (int turn = 0; turn < side_count; turn++) {
            assert_int_equal(heat[turn].pairing.seed, heat->pairing.seed);
            column.entrants[turn] = heat[turn].pairing.entrants[side];
        }
        assert_int_equal(entrants_of(&column, side_count), all);
    }
}

static void on_each_seed_every_entrant_has_every_seat_once(void **state) {
    struct random random = seeded("rotation");
    for (size_t i = 0; i < CASES; i++) {
        struct tournament_setup setup = draw_setup(&random, FORMATS[i % COUNT_OF(FORMATS)]);
        setup.amount = setup.side_count;
        struct buffer history = {0};
        struct tournament *tournament = play_all(&setup, &EQUALS, 5, &history);
        size_t count = sort_history(&history);
        const struct played *played = BUFFER_ITEMS(&history, struct played);
        assert_int_equal(count, tournament_schedule(tournament)->total);
        for (size_t k = 0; k < count; k += (size_t)setup.side_count) {
            assert_rotates(&played[k], setup.side_count);
            assert_true(k == 0 || played[k].pairing.seed != played[k - 1].pairing.seed);
        }
        tournament_free(tournament);
        buffer_free(&history);
    }
}

static void the_order_of_results_changes_no_pairing_and_no_bit_of_the_standings(void **state) {
    struct random random = seeded("order");
    struct world world = {"untidy", .grain = 1, .abort_one_in = 9};
    for (size_t i = 0; i < CASES; i++) {
        struct tournament_setup setup = draw_setup(&random, FORMATS[i % COUNT_OF(FORMATS)]);
        setup.side_count = i % 10 == 0 ? 1 : setup.side_count;
        setup.amount *= setup.format == &LADDER_FORMAT ? 10 : 1;
        world.grain = setup.side_count == 1 ? 0 : 1;
        struct buffer in_order = {0};
        struct buffer shuffled = {0};
        struct tournament *first = play_all(&setup, &world, 1, &in_order);
        struct tournament *second = play_all(&setup, &world, 200, &shuffled);
        assert_int_equal(sort_history(&in_order), sort_history(&shuffled));
        for (size_t k = 0; k < BUFFER_COUNT(&in_order, struct played); k++) {
            assert_memory_equal(&BUFFER_ITEMS(&in_order, struct played)[k].pairing,
                                &BUFFER_ITEMS(&shuffled, struct played)[k].pairing,
                                offsetof(struct pairing, entrants) +
                                    (size_t)setup.side_count * sizeof(int));
        }
        assert_same_standings(first, second);
        tournament_free(first);
        tournament_free(second);
        buffer_free(&in_order);
        buffer_free(&shuffled);
    }
}

static void a_tournament_is_restored_from_the_results_that_were_stored(void **state) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        struct tournament_setup setup = {FORMATS[i], 7, 3, 12, "restart"};
        struct buffer store = {0};
        struct tournament *unbroken = play_all(&setup, &EQUALS, 20, &store);
        store.size = BUFFER_COUNT(&store, struct played) / 2 * sizeof(struct played);
        size_t stored = sort_history(&store);

        struct tournament *restored = create(&setup);
        size_t used = 0;
        for (struct played next; tournament_next(restored, &next.pairing);) {
            const struct played *found =
                bsearch(&next, store.bytes, stored, sizeof next, compare_numbers);
            used += found != NULL;
            next = found ? *found : world_play(&EQUALS, &next.pairing, setup.side_count);
            report(restored, &next);
        }
        assert_int_equal(used, stored);
        assert_same_standings(unbroken, restored);
        tournament_free(unbroken);
        tournament_free(restored);
        buffer_free(&store);
    }
}

static void a_result_counts_once_and_only_for_a_match_that_is_out(void **state) {
    struct tournament *tournament =
        create(&(struct tournament_setup){&ROUND_ROBIN_FORMAT, 2, 2, 4, "s"});
    struct pairing pairing;
    const double scores[] = {1, 0};
    assert_true(tournament_next(tournament, &pairing));
    assert_false(tournament_report(tournament, 0, scores));
    assert_false(tournament_report(tournament, pairing.number + 1, scores));
    assert_true(tournament_report(tournament, pairing.number, scores));
    assert_false(tournament_report(tournament, pairing.number, scores));
    assert_int_equal(tournament_ledger(tournament)->matches, 1);
    tournament_free(tournament);
}

static void one_who_always_wins_takes_every_bracket_and_a_bye_is_no_win(void **state) {
    double strengths[MOST_ENTRANTS] = {[1] = 1000};
    struct world world = {"champion", .strengths = strengths};
    struct random random = seeded("brackets");
    for (int i = 0; i < CASES; i++) {
        struct tournament_setup setup = draw_setup(&random, &BRACKET_FORMAT);
        struct tournament *tournament = play_all(&setup, &world, 7, NULL);
        const struct ledger *ledger = tournament_ledger(tournament);
        uint64_t wins = 0;
        for (int entrant = 0; entrant < setup.entrant_count; entrant++) {
            assert_int_equal(ledger->careers[entrant].titles, entrant == 1 ? setup.amount : 0);
            wins += ledger->careers[entrant].outcomes[OUTCOME_WIN];
        }
        assert_int_equal(wins, ledger->matches);
        tournament_free(tournament);
    }
}

static void knockouts_of_two_fill_a_power_of_two_with_byes_that_go_round(void **state) {
    static const int BYES[] = {[2] = 0, 1, 0, 3, 2, 1, 0, 7, 6, 5, 4, 3};
    for (int count = 2; count <= MOST_ENTRANTS; count++) {
        struct tournament_setup setup = {&BRACKET_FORMAT, count, 2, count, "byes"};
        struct tournament *tournament = play_all(&setup, &EQUALS, 4, NULL);
        assert_int_equal(tournament_ledger(tournament)->matches, count * (count - 1) * 2);
        for (int entrant = 0; entrant < count; entrant++) {
            assert_int_equal(tournament_ledger(tournament)->careers[entrant].byes, BYES[count]);
        }
        tournament_free(tournament);
    }
}

// Each expects 200 titles, with a standard deviation of 13.
static void when_every_match_is_drawn_the_lots_favour_nobody(void **state) {
    double strengths[7] = {50, 50, 50, 50, 50, 50, 50};
    struct world world = {"draws", strengths, .grain = 1000};
    for (int sides = 2; sides <= 4; sides++) {
        struct tournament_setup setup = {&BRACKET_FORMAT, 7, sides, 1400, "lots"};
        struct tournament *tournament = play_all(&setup, &world, 4, NULL);
        for (int entrant = 0; entrant < 7; entrant++) {
            const struct career *career = &tournament_ledger(tournament)->careers[entrant];
            assert_int_equal(career->outcomes[OUTCOME_DRAW], career->matches);
            assert_in_range(career->titles, 155, 245);
        }
        tournament_free(tournament);
    }
}

static void on_a_ladder_all_play_what_was_asked_and_at_most_one_heat_more(void **state) {
    struct random random = seeded("ladder");
    for (int i = 0; i < CASES; i++) {
        struct tournament_setup setup = draw_setup(&random, &LADDER_FORMAT);
        setup.amount *= setup.side_count;
        struct tournament *tournament = play_all(&setup, &EQUALS, 9, NULL);
        for (int entrant = 0; entrant < setup.entrant_count; entrant++) {
            assert_in_range(tournament_ledger(tournament)->careers[entrant].matches, setup.amount,
                            setup.amount + setup.side_count);
        }
        tournament_free(tournament);
    }
}

// Two of 60 drawn at random are 20 places apart on average.
static void a_ladder_comes_to_pair_those_of_like_strength(void **state) {
    double strengths[60];
    for (int i = 0; i < 60; i++) {
        strengths[i] = i / 6.0;
    }
    struct buffer history = {0};
    struct tournament_setup setup = {&LADDER_FORMAT, 60, 2, 200, "neighbours"};
    tournament_free(
        play_all(&setup, &(struct world){"graded", .strengths = strengths}, 1, &history));
    size_t count = BUFFER_COUNT(&history, struct played);
    size_t distance = 0;
    for (size_t i = count / 2; i < count; i++) {
        const int *entrants = BUFFER_ITEMS(&history, struct played)[i].pairing.entrants;
        distance += (size_t)abs(entrants[0] - entrants[1]);
    }
    assert_in_range(distance / (count / 2), 1, 7);
    buffer_free(&history);
}

static void every_format_has_many_matches_to_play_at_once_even_for_two(void **state) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        struct tournament *tournament =
            create(&(struct tournament_setup){FORMATS[i], 2, 2, 1000, "s"});
        int count = 0;
        for (struct pairing pairing; tournament_next(tournament, &pairing);) {
            count++;
        }
        assert_in_range(count, 100, 2000);
        tournament_free(tournament);
    }
}

static void a_round_robin_that_could_never_end_is_refused(void **state) {
    struct error error;
    assert_null(tournament_create(&(struct tournament_setup){&ROUND_ROBIN_FORMAT, 500, 64, 0, "s"},
                                  &error));
    assert_error(&error, ERROR_USAGE, "ladder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_round_robin_every_full_table_plays_exactly_the_matches_asked_for),
        cmocka_unit_test(on_each_seed_every_entrant_has_every_seat_once),
        cmocka_unit_test(the_order_of_results_changes_no_pairing_and_no_bit_of_the_standings),
        cmocka_unit_test(a_tournament_is_restored_from_the_results_that_were_stored),
        cmocka_unit_test(a_result_counts_once_and_only_for_a_match_that_is_out),
        cmocka_unit_test(one_who_always_wins_takes_every_bracket_and_a_bye_is_no_win),
        cmocka_unit_test(knockouts_of_two_fill_a_power_of_two_with_byes_that_go_round),
        cmocka_unit_test(when_every_match_is_drawn_the_lots_favour_nobody),
        cmocka_unit_test(on_a_ladder_all_play_what_was_asked_and_at_most_one_heat_more),
        cmocka_unit_test(a_ladder_comes_to_pair_those_of_like_strength),
        cmocka_unit_test(every_format_has_many_matches_to_play_at_once_even_for_two),
        cmocka_unit_test(a_round_robin_that_could_never_end_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
