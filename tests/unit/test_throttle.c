// How often an address may ask.
#include "unit.h"

#include "base/clock.h"
#include "server/throttle.h"

static const int64_t START = 1000 * CLOCK_SECOND;

static int spend(struct throttle *throttle, const char *address, enum cost cost, int64_t now) {
    int admitted = 0;
    for (int i = 0; i < 10000; i++) {
        admitted += throttle_admit(throttle, address, cost, now);
    }
    return admitted;
}

static void each_cost_has_a_burst_and_a_rate_of_its_own(void **state) {
    static const int EXPECTED[COST_COUNT][2] = {{5000, 1000}, {200, 20}, {100, 5}};
    struct throttle *throttle = throttle_open();
    for (enum cost cost = 0; cost < COST_COUNT; cost++) {
        assert_int_equal(spend(throttle, "::1", cost, START), EXPECTED[cost][0]);
        assert_int_equal(spend(throttle, "::1", cost, START + CLOCK_SECOND), EXPECTED[cost][1]);
        assert_int_equal(spend(throttle, "::1", cost, 100 * START), EXPECTED[cost][0]);
    }
    throttle_close(throttle);
}

// Any one neighbour may happen to share the slot, but hardly all three.
static void an_ipv6_network_is_one_address(void **state) {
    struct throttle *throttle = throttle_open();
    assert_int_equal(spend(throttle, "2001:db8:0:1::1", COST_WORK, START), 200);
    assert_int_equal(spend(throttle, "2001:db8:0:1:ffff::2", COST_WORK, START), 0);
    assert_true(throttle_admit(throttle, "2001:db8:0:2::1", COST_WORK, START) ||
                throttle_admit(throttle, "2001:db8:0:3::1", COST_WORK, START) ||
                throttle_admit(throttle, "2001:db8:0:4::1", COST_WORK, START));
    throttle_close(throttle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cost_has_a_burst_and_a_rate_of_its_own),
        cmocka_unit_test(an_ipv6_network_is_one_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
