// The server's database: its log, transactions, a full disk, and damage.
#include "store_fixture.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "store/participants.h"
#include "store/saves.h"
#include "store/worker_tokens.h"

static const uint8_t PIECE[256 << 10];

static off_t size_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_size;
}

static void extend_replay(int64_t number, int piece_count) {
    for (int i = 0; i < piece_count; i++) {
        assert_true(store_extend_replay(store, number, (struct span){PIECE, sizeof PIECE}, &error));
        assert_in_range(size_of("data/fray.db-wal"), 0, 32 << 20);
    }
}

static void
the_log_is_copied_while_the_writer_rests_and_stays_bounded_if_it_never_does(void **state) {
    int64_t number = added("snake", STATUS_RUNNING, false).number;
    extend_replay(number, 20);
    for (int waits = 0; size_of("data/fray.db") < 3 << 20; waits++) {
        assert_in_range(waits, 0, 3000);
        usleep(10 * 1000);
    }
    extend_replay(number, 180);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(the_log_is_copied_while_the_writer_rests_and_stays_bounded_if_it_never_does),
        STORE_TEST(an_inner_transaction_is_undone_alone_or_with_the_outer),
        STORE_TEST(a_full_disk_keeps_nothing_of_a_transaction_and_passes),
        STORE_TEST(a_write_that_returns_a_row_fails_if_its_commit_does),
        STORE_TEST(a_savegame_that_does_not_fit_leaves_its_match_unsaved),
        STORE_TEST(an_upload_of_nonsense_is_not_found_as_a_sound_one),
        STORE_TEST(a_row_of_nonsense_is_reported_as_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
