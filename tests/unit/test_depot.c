// The depot of media.
#include "scratch.h"

#include <utime.h>

#include "assets/depot.h"
#include "base/hash.h"

static uint64_t put(const char *text, time_t used_at, struct arena *arena) {
    uint64_t hash = hash_bytes(text, strlen(text));
    assert_true(depot_put("depot", hash, "", span_of(text), &(struct error){0}));
    utime(depot_path("depot", hash, "", arena), &(struct utimbuf){used_at, used_at});
    return hash;
}

static void what_was_used_longest_ago_is_removed_first(void **state) {
    struct arena arena = {0};
    uint64_t first = put("11111", 1000, &arena);
    uint64_t second = put("22222", 2000, &arena);
    uint64_t third = put("33333", 3000, &arena);
    assert_true(depot_touch("depot", first));
    depot_trim("depot", 10);
    assert_true(depot_touch("depot", first));
    assert_false(depot_touch("depot", second));
    assert_true(depot_touch("depot", third));
    arena_free(&arena);
}

static void a_damaged_medium_is_never_given_out_and_can_be_put_again(void **state) {
    struct arena arena = {0};
    struct buffer content = {0};
    uint64_t hash = put("sound", 1000, &arena);
    scratch_write(depot_path("depot", hash, "", &arena), "hound");
    assert_false(depot_get("depot", hash, &content));
    put("sound", 1000, &arena);
    assert_true(depot_get("depot", hash, &content));
    assert_wrote(&content, "sound");
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(what_was_used_longest_ago_is_removed_first),
        SCRATCH_TEST(a_damaged_medium_is_never_given_out_and_can_be_put_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
