// The server's database.
#include "scratch.h"

#include <signal.h>
#include <sys/resource.h>

#include "store/participants.h"
#include "store/query.h"
#include "store/saves.h"
#include "store/sessions.h"
#include "store/worker_tokens.h"

static struct store *store;
static struct arena arena;
static struct error error;

static int enter(void **state) {
    return scratch_enter(state) || !(store = store_open("data", &error));
}

static int leave(void **state) {
    store_close(store);
    arena_free(&arena);
    return scratch_leave(state);
}

#define STORE_TEST(test) cmocka_unit_test_setup_teardown(test, enter, leave)

static void run_sql(const char *sql) {
    assert_int_equal(sqlite3_exec(store->database, sql, NULL, NULL, NULL), SQLITE_OK);
}

static int64_t ask_sql(const char *sql) {
    struct query query = query_start(store, sql, NULL);
    assert_true(query_next_row(&query));
    int64_t number = query_number(&query);
    assert_true(query_finish(&query, &error));
    return number;
}

static struct stored_match sample(const char *game, enum match_status status, bool public) {
    struct stored_match match = {.game = game,
                                 .version = "0123456789abcdef",
                                 .seed = "7",
                                 .options = "{}",
                                 .public = public,
                                 .created_ms = 1234,
                                 .status = status,
                                 .seat_count = 2,
                                 .seats = ARENA_ARRAY(&arena, struct stored_seat, 3)};
    secret_make(match.id, MATCH_ID_SIZE);
    match.seats[1] =
        (struct stored_seat){SEAT_HUMAN, "'); DROP TABLE seats; --", .token = digest_of("a")};
    match.seats[2] = (struct stored_seat){.kind = SEAT_OPEN};
    return match;
}

static struct stored_match added(const char *game, enum match_status status, bool public) {
    struct stored_match match = sample(game, status, public);
    assert_true(store_add_match(store, &match, &error));
    return match;
}

static struct stored_session new_session(const char *cookie, struct digest admin_token) {
    struct stored_session session = {.cookie = digest_of(cookie), .admin_token = admin_token};
    assert_true(store_save_session(store, &session, &error));
    return session;
}

static bool has_session(const char *cookie) {
    struct digest digest = digest_of(cookie);
    struct stored_session session;
    assert_true(store_find_session(store, &digest, &session, &error));
    return session.number;
}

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

static off_t size_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_size;
}

static void
the_log_is_copied_while_the_writer_rests_and_stays_bounded_if_it_never_does(void **state) {
    static const uint8_t PIECE[256 << 10];
    int64_t number = added("snake", STATUS_RUNNING, false).number;
    for (int count = 1; count <= 200; count++) {
        assert_true(store_extend_replay(store, number, (struct span){PIECE, sizeof PIECE}, &error));
        assert_in_range(size_of("data/fray.db-wal"), 0, 32 << 20);
        for (int waits = 0; count == 20 && size_of("data/fray.db") < 3 << 20; waits++) {
            assert_in_range(waits, 0, 3000);
            usleep(10 * 1000);
        }
    }
    assert_int_equal(ask_sql("SELECT sum(length(bytes)) FROM replay_pieces"), 200 * sizeof PIECE);
}

static void an_inner_transaction_is_undone_alone_or_with_the_outer(void **state) {
    assert_true(store_begin(store, &error));
    added("kept", STATUS_WAITING, false);
    assert_true(store_begin(store, &error));
    added("undone", STATUS_WAITING, false);
    assert_false(store_end(store, false, &error));
    assert_true(store_end(store, true, &error));

    assert_true(store_begin(store, &error));
    added("undone", STATUS_WAITING, false);
    assert_false(store_end(store, false, &error));
    assert_int_equal(ask_sql("SELECT count(*) FROM matches"), 1);
    assert_int_equal(ask_sql("SELECT game = 'kept' FROM matches"), 1);
}

static void a_full_disk_keeps_nothing_of_a_transaction_and_passes(void **state) {
    struct span large = {arena_allocate(&arena, 1 << 20), 1 << 20};
    run_sql("PRAGMA max_page_count = 64");
    assert_true(store_begin(store, &error));
    struct stored_match match = added("snake", STATUS_RUNNING, false);
    assert_false(store_extend_replay(store, match.number, large, &error));
    assert_error(&error, ERROR_FULL, "disk that holds the server's data is full");
    struct stored_match other = sample("walk", STATUS_WAITING, false);
    store_add_match(store, &other, &error);
    assert_false(store_end(store, false, &error));
    assert_int_equal(ask_sql("SELECT count(*) FROM matches"), 0);

    run_sql("PRAGMA max_page_count = 1000");
    match = added("snake", STATUS_RUNNING, false);
    assert_true(store_extend_replay(store, match.number, large, &error));
}

// Such a statement has given its row before it is committed.
static void a_write_that_returns_a_row_fails_if_its_commit_does(void **state) {
    struct worker_token token = {.name = "lab"};
    assert_true(store_add_worker_token(store, &token, &error));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);

    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max});
    bool removed = store_remove_worker_token(store, token.id, &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_int_equal(ask_sql("SELECT count(*) FROM worker_tokens"), 1);
    assert_false(removed);
    assert_error(&error, ERROR_FULL, "disk that holds the server's data is full");
}

static void a_savegame_that_does_not_fit_leaves_its_match_unsaved(void **state) {
    struct stored_match match = added("snake", STATUS_RUNNING, false);
    struct stored_save save = {.id = "a",
                               .name = "",
                               .match_id = match.id,
                               .game = "snake",
                               .version = "another",
                               .location = "",
                               .terms = "{}"};
    struct span large = {arena_allocate(&arena, 1 << 20), 1 << 20};
    run_sql("PRAGMA max_page_count = 64");
    assert_false(store_add_save(store, &save, large, &error));
    assert_error(&error, ERROR_FULL, "disk that holds the server's data is full");
    assert_int_equal(ask_sql("SELECT saved FROM matches"), 0);
    assert_false(store_uses_version(store, "another"));
}

static void an_upload_of_nonsense_is_not_found_as_a_sound_one(void **state) {
    struct upload upload = {.folder = "a", .file_name = "bot.py"};
    assert_true(store_add_upload(store, &upload, &error));
    run_sql("UPDATE uploads SET status = 'nonsense'");
    assert_false(store_find_upload(store, 0, 1, &arena, &upload, &error));
    assert_error(&error, ERROR_DAMAGED, "database is damaged");
}

static void a_row_of_nonsense_is_reported_as_damage(void **state) {
    static const char *const HARMS[] = {
        "UPDATE matches SET status = 'paused'", "UPDATE matches SET seat_count = 65",
        "UPDATE seats SET kind = 'ghost'", "DELETE FROM seats WHERE seat = 2"};
    for (size_t i = 0; i < COUNT_OF(HARMS); i++) {
        struct stored_match match = added("snake", STATUS_WAITING, false);
        struct stored_match found;
        run_sql(HARMS[i]);
        assert_false(store_find_match(store, match.id, &arena, &found, &error));
        assert_error(&error, ERROR_DAMAGED, "damaged");
    }
}

static void sessions_expire_and_the_oldest_make_room(void **state) {
    new_session("admin", digest_of("token"));
    new_session("old", (struct digest){0});
    new_session("expired", (struct digest){0});
    run_sql("UPDATE sessions SET expires_ms = 1 WHERE number = 3");
    assert_true(has_session("old") && !has_session("expired"));

    run_sql(arena_format(&arena, "UPDATE sqlite_sequence SET seq = %d", SESSION_MAX_COUNT + 1));
    new_session("new", (struct digest){0});
    assert_true(has_session("admin") && has_session("new") && !has_session("old"));
    assert_int_equal(ask_sql("SELECT count(*) FROM sessions"), 2);
}

static void a_session_keeps_its_newest_grants(void **state) {
    int64_t session = new_session("cookie", (struct digest){0}).number;
    struct stored_match match = sample("snake", STATUS_WAITING, false);
    assert_true(store_begin(store, &error));
    for (match.number = 1; match.number <= SESSION_MAX_GRANTS + 5; match.number++) {
        assert_true(store_grant_seat(store, session, &match, 1, &error));
    }
    assert_true(store_end(store, true, &error));
    assert_int_equal(ask_sql("SELECT count(*) FROM grants"), SESSION_MAX_GRANTS);
    assert_int_equal(ask_sql("SELECT min(match_number) FROM grants"), 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_match_comes_back_as_it_was_written),
        STORE_TEST(lists_agree_with_a_plain_search),
        STORE_TEST(no_list_walks_through_all_the_matches),
        STORE_TEST(pieces_of_a_replay_keep_their_order),
        STORE_TEST(the_log_is_copied_while_the_writer_rests_and_stays_bounded_if_it_never_does),
        STORE_TEST(an_inner_transaction_is_undone_alone_or_with_the_outer),
        STORE_TEST(a_full_disk_keeps_nothing_of_a_transaction_and_passes),
        STORE_TEST(a_write_that_returns_a_row_fails_if_its_commit_does),
        STORE_TEST(a_savegame_that_does_not_fit_leaves_its_match_unsaved),
        STORE_TEST(an_upload_of_nonsense_is_not_found_as_a_sound_one),
        STORE_TEST(a_row_of_nonsense_is_reported_as_damage),
        STORE_TEST(sessions_expire_and_the_oldest_make_room),
        STORE_TEST(a_session_keeps_its_newest_grants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
