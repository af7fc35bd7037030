// Ratings and their intervals, against entrants whose true strengths are known.
#include "contest/rating.h"
#include "contest/strengths.h"
#include "sample_tournaments.h"

enum {
    MOST_ENTRANTS = 40,
    INTERVALS = 2000 // The share that covers the truth then has a standard deviation near 0.5%.
};

// Of a hundred intervals, how many hold the true rating. Strengths are evenly spaced.
static double coverage(struct tournament_setup setup, struct world world, double spread) {
    double strengths[MOST_ENTRANTS];
    for (int i = 0; i < setup.entrant_count; i++) {
        strengths[i] = spread * ((double)i / (setup.entrant_count - 1) - 0.5);
    }
    int covered = 0;
    int count = 0;
    for (; count < INTERVALS; count += setup.entrant_count) {
        struct arena arena = {0};
        setup.seed = arena_format(&arena, "setup %d", count);
        world.seed = arena_format(&arena, "world %d", count);
        world.strengths = strengths;
        struct tournament *tournament = play_all(&setup, &world, 1, NULL);
        struct standings standings = standings_of(tournament, &arena);
        for (const struct placing *one = standings.placings;
             one < standings.placings + standings.count; one++) {
            double truth = 1500 + 400 * strengths[one->entrant] / log(10);
            covered += one->rating.low <= truth && truth <= one->rating.high;
        }
        tournament_free(tournament);
        arena_free(&arena);
    }
    return 100.0 * covered / count;
}

static void assert_covers(struct tournament_setup setup, struct world world, double spread) {
    assert_near(coverage(setup, world, spread), 95, 3);
}

static void intervals_cover_the_truth_19_times_in_20_between_two_seats(void **state) {
    assert_covers((struct tournament_setup){&ROUND_ROBIN_FORMAT, 2, 2, 60, NULL}, (struct world){0},
                  1);
    assert_covers((struct tournament_setup){&ROUND_ROBIN_FORMAT, 6, 2, 10, NULL}, (struct world){0},
                  3);
    assert_covers((struct tournament_setup){&BRACKET_FORMAT, 11, 2, 20, NULL}, (struct world){0},
                  2);
    assert_covers((struct tournament_setup){&LADDER_FORMAT, 40, 2, 100, NULL}, (struct world){0},
                  4);
}

static void intervals_allow_for_the_luck_that_many_seats_share(void **state) {
    assert_covers((struct tournament_setup){&ROUND_ROBIN_FORMAT, 8, 8, 80, NULL}, (struct world){0},
                  2);
    assert_covers((struct tournament_setup){&ROUND_ROBIN_FORMAT, 6, 4, 4, NULL}, (struct world){0},
                  2);
    assert_covers((struct tournament_setup){&LADDER_FORMAT, 21, 4, 60, NULL}, (struct world){0}, 2);
}

static void intervals_allow_for_seeds_that_decide_all_of_their_matches(void **state) {
    struct world world = {.luck_by_seed = true};
    assert_covers((struct tournament_setup){&ROUND_ROBIN_FORMAT, 4, 2, 60, NULL}, world, 1);
    assert_covers((struct tournament_setup){&ROUND_ROBIN_FORMAT, 4, 4, 200, NULL}, world, 1);
}

static void draws_make_intervals_no_wider_than_they_need_be(void **state) {
    assert_covers((struct tournament_setup){&ROUND_ROBIN_FORMAT, 4, 2, 100, NULL},
                  (struct world){.grain = 2}, 0);
}

static void add_wins(struct ledger *ledger, int first, int second, int wins, int losses) {
    for (int i = 0; i < wins + losses; i++) {
        struct heat heat = {.width = 2, .entrants = {first, second}};
        ledger_add_ranking(ledger, &heat, (double[]){i < wins, i >= wins});
    }
}

static const struct estimate *rate(struct ledger *ledger) {
    size_t count;
    const struct pair *pairs = ledger_pairs(ledger, &ledger->arena, &count);
    return rating_compute(ledger, pairs, count, &ledger->arena);
}

static void odds_of_ten_to_one_are_400_points(void **state) {
    struct ledger ledger;
    ledger_open(&ledger, 2);
    add_wins(&ledger, 0, 1, 10000, 1000);
    const struct estimate *ratings = rate(&ledger);
    assert_near(ratings[0].value, 1700, 0.1);
    assert_near(ratings[1].value, 1300, 0.1);
    ledger_close(&ledger);
}

static void one_who_never_loses_is_clearly_ahead_by_a_finite_amount(void **state) {
    for (int wins = 10; wins <= 100000; wins *= 100) {
        struct ledger ledger;
        ledger_open(&ledger, 2);
        add_wins(&ledger, 0, 1, wins, 0);
        const struct estimate *ratings = rate(&ledger);
        assert_true(ratings[1].high < 1500 && 1500 < ratings[0].low);
        assert_true(ratings[0].low < ratings[0].value && ratings[0].value < ratings[0].high);
        assert_true(ratings[0].high < 4000);
        ledger_close(&ledger);
    }
}

static void groups_that_never_met_are_not_said_to_differ(void **state) {
    struct ledger ledger;
    ledger_open(&ledger, 5);
    add_wins(&ledger, 0, 1, 900, 100);
    add_wins(&ledger, 2, 3, 500, 500);
    const struct estimate *ratings = rate(&ledger);
    assert_near(ratings[0].value - ratings[1].value, 400 * log10(9), 1);
    assert_near(ratings[4].value, 1500, 0.01);
    for (int i = 0; i < 5; i++) {
        assert_true(0 < ratings[i].low && ratings[i].low < 1500);
        assert_true(1500 < ratings[i].high && ratings[i].high < 3000);
    }
    ledger_close(&ledger);
}

static void a_long_chain_of_lopsided_results_keeps_its_order(void **state) {
    struct ledger ledger;
    ledger_open(&ledger, 20);
    for (int i = 0; i < 19; i++) {
        add_wins(&ledger, i, i + 1, i % 2 ? 30 : 3000, 0);
    }
    const struct estimate *ratings = rate(&ledger);
    for (int i = 0; i < 19; i++) {
        assert_true(ratings[i].value > ratings[i + 1].value);
        assert_true(isfinite(ratings[i].low) && isfinite(ratings[i].high));
    }
    ledger_close(&ledger);
}

// Of some of the entrants, how far the sampled standard deviation is from the exact one, at worst.
static double worst_sampling_error(const struct format *format, int amount) {
    struct arena arena = {0};
    int count = STRENGTHS_LARGE_FIELD + 1;
    double *truths = ARENA_ARRAY(&arena, double, (size_t)count);
    for (int i = 0; i < count; i++) {
        truths[i] = 4.0 * i / count;
    }
    struct tournament *tournament =
        play_all(&(struct tournament_setup){format, count, 2, amount, "setup"},
                 &(struct world){.seed = "world", .strengths = truths}, 1, NULL);
    size_t pair_count;
    const struct pair *pairs = ledger_pairs(tournament_ledger(tournament), &arena, &pair_count);
    struct strengths strengths;
    strengths_fit(&strengths, count, pairs, pair_count, 0.08, &arena);
    const double *sampled = strengths_variances(&strengths, &arena);
    double worst = 0;
    for (size_t i = 0; i < strengths.count; i += 16) {
        worst = fmax(worst, fabs(sqrt(sampled[i] / strengths_variance(&strengths, i)) - 1));
    }
    tournament_free(tournament);
    arena_free(&arena);
    return worst;
}

static void a_large_field_has_nearly_the_exact_intervals(void **state) {
    assert_near(worst_sampling_error(&LADDER_FORMAT, 20), 0, 0.02);
    assert_near(worst_sampling_error(&BRACKET_FORMAT, 2), 0, 0.05);
}

// The expected numbers are scipy's: binomtest and t.interval.
static void the_sign_test_and_a_mean_are_right_for_any_size_of_sample(void **state) {
    assert_true(statistics_sign_test(0, 0) == 1);
    assert_near(statistics_sign_test(0, 6), 0.03125, 1e-12);
    assert_near(statistics_sign_test(50010000, 49990000), 0.04551106, 1e-6);
    assert_near(statistics_mean((double[]){0, 2}, 2).high, 13.7062047, 1e-6);
    assert_true(isfinite(statistics_mean((double[]){-1e308, 1e308}, 2).high));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_cover_the_truth_19_times_in_20_between_two_seats),
        cmocka_unit_test(intervals_allow_for_the_luck_that_many_seats_share),
        cmocka_unit_test(intervals_allow_for_seeds_that_decide_all_of_their_matches),
        cmocka_unit_test(draws_make_intervals_no_wider_than_they_need_be),
        cmocka_unit_test(odds_of_ten_to_one_are_400_points),
        cmocka_unit_test(one_who_never_loses_is_clearly_ahead_by_a_finite_amount),
        cmocka_unit_test(groups_that_never_met_are_not_said_to_differ),
        cmocka_unit_test(a_long_chain_of_lopsided_results_keeps_its_order),
        cmocka_unit_test(a_large_field_has_nearly_the_exact_intervals),
        cmocka_unit_test(the_sign_test_and_a_mean_are_right_for_any_size_of_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
