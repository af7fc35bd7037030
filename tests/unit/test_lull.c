// When the server takes inputs in batches.
#include "unit.h"

#include "server/lull.h"

// Returns when it ends.
static uint64_t feed(struct lull *lull, uint64_t from_ms, uint64_t inputs_a_second) {
    for (uint64_t i = 0; i < inputs_a_second; i++) {
        lull_count(lull, true, from_ms + i * 1000 / inputs_a_second);
    }
    return from_ms + 1000;
}

static void a_few_players_are_heard_at_once(void **state) {
    struct lull lull = {0};
    assert_false(lull_is_kept(&lull, feed(&lull, 5000, 600)));
}

static void a_crowd_is_heard_in_batches_until_it_stops(void **state) {
    struct lull lull = {0};
    uint64_t now = feed(&lull, 5000, 2000);
    assert_true(lull_is_kept(&lull, now));
    assert_false(lull_is_kept(&lull, now + 200));
}

static void one_who_takes_turns_is_never_kept_waiting(void **state) {
    struct lull lull = {0};
    uint64_t now = feed(&lull, 5000, 2000);
    lull_count(&lull, false, now);
    assert_false(lull_is_kept(&lull, now));
    assert_true(lull_is_kept(&lull, feed(&lull, now, 2000)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_players_are_heard_at_once),
        cmocka_unit_test(a_crowd_is_heard_in_batches_until_it_stops),
        cmocka_unit_test(one_who_takes_turns_is_never_kept_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
