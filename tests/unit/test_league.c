// A league: ratings over many tournaments, whose results come in any order.
#include "sample_tournaments.h"

#include "contest/league.h"

enum {
    SIDES = 3,
    ENTRANTS = 7,
    MEMBER_STEP = 1400, // Members are far apart, as ids may be.
    MOST_BOUTS = 1000,
};

// Plays a whole tournament with random scores, many of them level. Returns how many matches it had.
static int play(struct tournament *tournament, struct random *random, struct league_bout *bouts) {
    int count = 0;
    for (struct pairing pairing; tournament_next(tournament, &pairing); count++) {
        bouts[count] = (struct league_bout){1, pairing.number, .side_count = SIDES};
        for (int side = 0; side < SIDES; side++) {
            int entrant = pairing.entrants[side];
            bouts[count].members[side] = entrant < 0 ? 0 : MEMBER_STEP * (ENTRANTS - entrant);
            bouts[count].scores[side] = (double)random_below(random, (uint32_t)(entrant + 3));
        }
        assert_true(tournament_report(tournament, pairing.number, bouts[count].scores));
    }
    return count;
}

static void assert_same(const struct league_table *table, const struct standings *standings) {
    assert_int_equal(table->count, standings->count);
    for (const struct league_row *row = table->rows; row < table->rows + table->count; row++) {
        const struct placing *placing = standings->placings;
        while (MEMBER_STEP * (ENTRANTS - placing->entrant) != row->member) {
            placing++;
        }
        assert_memory_equal(row->outcomes, placing->career->outcomes, sizeof row->outcomes);
        assert_float_equal((float)row->rating.value, (float)placing->rating.value, 0.02F);
        assert_float_equal((float)row->rating.low, (float)placing->rating.low, 0.02F);
    }
}

static void a_league_agrees_with_its_tournament_in_any_order_of_results(void **state) {
    static struct league_bout bouts[MOST_BOUTS];
    struct random_key key = random_key_of("league");
    for (uint64_t trial = 0; trial < 30; trial++) {
        struct arena arena = {0};
        struct random random;
        random_start(&random, &key, trial);
        struct tournament_setup setup = {FORMATS[trial % COUNT_OF(FORMATS)],
                                         trial % 2 ? ENTRANTS : 2, SIDES,
                                         1 + (int)random_below(&random, 7), "seed"};
        struct tournament *tournament = create(&setup);
        struct league *league = league_create();
        for (int left = play(tournament, &random, bouts); left > 0; left--) {
            struct league_bout *drawn = &bouts[random_below(&random, (uint64_t)left)];
            league_add(league, drawn);
            *drawn = bouts[left - 1];
        }
        struct league_table table = league_rate(league, &arena);
        struct standings standings = standings_of(tournament, &arena);
        assert_same(&table, &standings);
        league_free(league);
        tournament_free(tournament);
        arena_free(&arena);
    }
}

static void rounds_add_up_though_their_matches_have_the_same_numbers(void **state) {
    struct arena arena = {0};
    struct league *league = league_create();
    league_add(league, &(struct league_bout){1, 1, 2, {5, 9}, {1, 0}});
    league_add(league, &(struct league_bout){2, 2, 2, {5, 2}, {1, 0}});
    struct league_table table = league_rate(league, &arena);
    assert_int_equal(table.count, 3);
    assert_int_equal(table.rows[0].member, 5);
    assert_int_equal(table.rows[0].outcomes[OUTCOME_WIN], 2);
    assert_int_equal(table.rows[1].outcomes[OUTCOME_LOSS], 1);
    assert_int_equal(table.rows[2].outcomes[OUTCOME_LOSS], 1);
    league_free(league);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_league_agrees_with_its_tournament_in_any_order_of_results),
        cmocka_unit_test(rounds_add_up_though_their_matches_have_the_same_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
