// Tests that each have a new database, and made-up rows for it.
#pragma once

#include "scratch.h"

#include "store/query.h"
#include "store/sessions.h"

static struct store *store;
static struct arena arena;
static struct error error;

static inline int enter(void **state) {
    return scratch_enter(state) || !(store = store_open("data", &error));
}

static inline int leave(void **state) {
    store_close(store);
    arena_free(&arena);
    return scratch_leave(state);
}

#define STORE_TEST(test) cmocka_unit_test_setup_teardown(test, enter, leave)

static inline void run_sql(const char *sql) {
    assert_int_equal(sqlite3_exec(store->database, sql, NULL, NULL, NULL), SQLITE_OK);
}

static inline int64_t ask_sql(const char *sql) {
    struct query query = query_start(store, sql, NULL);
    assert_true(query_next_row(&query));
    int64_t number = query_number(&query);
    assert_true(query_finish(&query, &error));
    return number;
}

static inline struct stored_match sample(const char *game, enum match_status status, bool public) {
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

static inline struct stored_match added(const char *game, enum match_status status, bool public) {
    struct stored_match match = sample(game, status, public);
    assert_true(store_add_match(store, &match, &error));
    return match;
}

static inline struct stored_session new_session(const char *cookie, struct digest admin_token) {
    struct stored_session session = {.cookie = digest_of(cookie), .admin_token = admin_token};
    assert_true(store_save_session(store, &session, &error));
    return session;
}
