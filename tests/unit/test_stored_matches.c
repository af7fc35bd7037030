// Matches in the server's database: their rows, lists of them, and their replays.
#include "store_fixture.h"

static void a_match_comes_back_as_it_was_written(void **state) {
    struct stored_match match = added("snake", STATUS_WAITING, true);
    struct stored_match found;
    assert_true(store_find_match(store, match.id, &arena, &found, &error));
    assert_null(found.result);
    assert_null(found.seats[2].name);

    struct result result = {.end = END_TICK_LIMIT,
                            .ticks = UINT32_MAX,
                            .hash = UINT64_MAX - 1,
                            .seat_count = 2,
                            .reason = "time"};
    result.seats[1] = (struct seat_result){-0.1, 3, 2, OUTCOME_LOSS};
    result.seats[2] = (struct seat_result){1e300, 0, 1, OUTCOME_WIN};
    match.result = &result;
    match.status = STATUS_FINISHED;
    match.ended_ms = 5678;
    assert_true(store_update_match(store, &match, &error));
    store_close(store);
    store = store_open("data", &error);

    assert_true(store_find_match(store, match.id, &arena, &found, &error));
    assert_int_equal(found.status, STATUS_FINISHED);
    assert_int_equal(found.ended_ms - found.created_ms, 4444);
    assert_string_equal(found.seats[1].name, match.seats[1].name);
    assert_true(digest_equal(&found.seats[1].token, &match.seats[1].token));
    assert_int_equal(found.result->hash, result.hash);
    assert_int_equal(found.result->ticks, result.ticks);
    assert_string_equal(found.result->reason, "time");
    assert_true(found.result->seats[1].score == -0.1 && found.result->seats[1].missed == 3);
    assert_int_equal(ask_sql("SELECT seat FROM seats WHERE outcome = 'win' AND rank = 1"), 2);
    assert_true(store_uses_version(store, match.version) && !store_uses_version(store, "other"));
    assert_false(store_find_match(store, "nothing", &arena, &found, &error));
    assert_int_equal(error.code, ERROR_NOT_FOUND);
}

static bool passes(const struct stored_match *match, const struct match_filter *filter) {
    return (!filter->public || match->public) &&
           (!filter->game || strcmp(filter->game, match->game) == 0) &&
           (!filter->statuses || filter->statuses & 1U << match->status) &&
           (!filter->before || match->number < filter->before) &&
           (!filter->session || match->number % 3 == 0);
}

static void lists_agree_with_a_plain_search(void **state) {
    enum {
        COUNT = 240
    };
    static const char *const GAMES[] = {"snake", "walk", NULL};
    struct random random = seeded("lists");
    int64_t session = new_session("cookie", (struct digest){0}).number;
    struct stored_match *all = ARENA_ARRAY(&arena, struct stored_match, COUNT);
    for (int i = 0; i < COUNT; i++) {
        uint64_t bits = random_bits(&random);
        all[i] = added(GAMES[bits & 1], (enum match_status)(bits >> 1 & 3), bits & 8);
        assert_true(all[i].number % 3 || store_grant_seat(store, session, &all[i], 1, &error));
    }
    for (unsigned trial = 0; trial < 16 * 2 * 2 * 3; trial++) {
        uint64_t bits = random_bits(&random);
        struct match_filter filter = {.statuses = trial & 15,
                                      .public = trial & 16,
                                      .session = trial & 32 ? session : 0,
                                      .game = GAMES[trial / 64],
                                      .before = bits & 1 ? (int64_t)(bits % COUNT) : 0,
                                      .skip = bits & 2 ? 5 : 0};
        struct arena scratch = {0};
        struct match_page page;
        assert_true(store_list_matches(store, &filter, &scratch, &page, &error));
        int place = (int)-filter.skip;
        for (int i = COUNT - 1; i >= 0 && place < MATCH_PAGE_SIZE; i--) {
            if (passes(&all[i], &filter) && ++place > 0) {
                assert_string_equal(page.matches[place - 1].id, all[i].id);
            }
        }
        assert_int_equal(page.count, place > 0 ? place : 0);
        arena_free(&scratch);
    }
}

static int count_step(void *steps) {
    ++*(int *)steps;
    return 0;
}

static int steps_to_list(struct match_filter filter) {
    int steps = 0;
    struct match_page page;
    assert_true(store_list_matches(store, &filter, &arena, &page, &error)); // It is now prepared.
    sqlite3_progress_handler(store->database, 1, count_step, &steps);
    assert_true(store_list_matches(store, &filter, &arena, &page, &error));
    sqlite3_progress_handler(store->database, 0, NULL, NULL);
    return steps;
}

static void no_list_walks_through_all_the_matches(void **state) {
    struct stored_match rare = added("walk", STATUS_WAITING, true);
    run_sql("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000) "
            "INSERT INTO matches (id, game, version, seed, options, public, created_ms, "
            "seat_count, team_count, status) SELECT i, 'snake', '', '', '', 0, 0, 0, 0, "
            "'finished' FROM n");
    const struct match_filter filters[] = {
        {0},
        {.public = true},
        {.game = "walk"},
        {.game = "snake", .public = true},
        {.game = "snake", .statuses = 1 << STATUS_WAITING | 1 << STATUS_RUNNING},
        {.statuses = 1 << STATUS_FINISHED, .before = 10000},
        {.id = rare.id, .game = "snake"},
        {.session = 1, .game = "snake", .statuses = 1 << STATUS_FINISHED},
    };
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        assert_in_range(steps_to_list(filters[i]), 1, 10000);
    }
}

static void pieces_of_a_replay_keep_their_order(void **state) {
    int64_t first = added("snake", STATUS_RUNNING, false).number;
    int64_t second = added("snake", STATUS_RUNNING, false).number;
    assert_true(store_extend_replay(store, first, (struct span)SPAN("one "), &error));
    assert_true(store_extend_replay(store, second, (struct span)SPAN("other"), &error));
    assert_true(store_extend_replay(store, first, (struct span)SPAN("two"), &error));
    struct buffer out = {0};
    assert_true(store_read_replay(store, first, &out, &error));
    assert_wrote(&out, "one two");
    assert_true(store_read_replay_piece(store, first, 1, &out, &error));
    assert_true(store_read_replay_piece(store, second, 1, &out, &error));
    assert_wrote(&out, "two");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_match_comes_back_as_it_was_written),
        STORE_TEST(lists_agree_with_a_plain_search),
        STORE_TEST(no_list_walks_through_all_the_matches),
        STORE_TEST(pieces_of_a_replay_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
