// Sessions in the server's database.
#include "store_fixture.h"

static bool has_session(const char *cookie) {
    struct digest digest = digest_of(cookie);
    struct stored_session session;
    assert_true(store_find_session(store, &digest, &session, &error));
    return session.number;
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
        STORE_TEST(sessions_expire_and_the_oldest_make_room),
        STORE_TEST(a_session_keeps_its_newest_grants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
