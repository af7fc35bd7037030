// How a person's commands, which come in bunches, are spread over ticks.
#include "unit.h"

#include "runner/ration.h"

enum {
    RATE = 60,
    MOST_CREDIT = 18, // 300 ms.
};

// A seat's queue, before a match that keeps its budget.
struct line {
    struct ration ration;
    int waiting, credit;
    int played, dropped;
    int uneven; // Ticks that did not play exactly one.
};

static void tick(struct line *line, int arrivals) {
    line->waiting += arrivals;
    struct helping helping =
        ration_serve(&line->ration, line->waiting, (uint32_t)line->credit + 1, RATE);
    line->waiting -= helping.dropped + helping.played;
    line->credit += 1 - helping.played;
    line->credit = line->credit < MOST_CREDIT ? line->credit : MOST_CREDIT;
    line->played += helping.played;
    line->dropped += helping.dropped;
    line->uneven += helping.played != 1;
    assert_true(line->waiting >= 0 && line->credit >= 0);
}

static void ticks(struct line *line, int count, int arrivals) {
    for (int i = 0; i < count; i++) {
        tick(line, arrivals);
    }
}

static void commands_that_come_evenly_never_wait(void **state) {
    struct line line = {0};
    ticks(&line, 10 * RATE, 1);
    assert_int_equal(line.uneven + line.waiting + line.dropped, 0);
}

// Each is made in its own tick, and takes up to three more to come, in order.
static void jitter_is_evened_out_once_it_has_been_met(void **state) {
    struct random random = seeded("jitter");
    struct line line = {0};
    int arrived = 0;
    for (int made = 1; made <= 60 * RATE; made++) {
        int newest = made - (int)random_below(&random, 4);
        tick(&line, newest > arrived ? newest - arrived : 0);
        arrived = newest > arrived ? newest : arrived;
    }
    assert_int_equal(line.dropped, 0);
    assert_in_range(line.uneven, 1, 3);
}

static void a_stall_loses_nothing_and_its_delay_is_worked_off(void **state) {
    struct line line = {0};
    ticks(&line, 14, 0);
    tick(&line, 15);
    ticks(&line, 10, 1);
    assert_true(line.waiting <= RATE / 10 + 1);
    ticks(&line, 5 * RATE, 1);
    assert_int_equal(line.dropped, 0);
    assert_int_equal(line.waiting, 1);
}

static void what_the_match_will_never_take_is_dropped_rather_than_left_as_delay(void **state) {
    struct line line = {0};
    tick(&line, 40);
    ticks(&line, 3 * RATE, 1);
    assert_int_equal(line.played, 3 * RATE + 1);
    assert_int_equal(line.waiting, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_that_come_evenly_never_wait),
        cmocka_unit_test(jitter_is_evened_out_once_it_has_been_met),
        cmocka_unit_test(a_stall_loses_nothing_and_its_delay_is_worked_off),
        cmocka_unit_test(what_the_match_will_never_take_is_dropped_rather_than_left_as_delay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
