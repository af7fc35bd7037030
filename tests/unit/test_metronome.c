// When ticks are due.
#include "unit.h"

#include "base/clock.h"
#include "runner/metronome.h"

static const int64_t START = 1000 * CLOCK_SECOND;

static void a_day_of_late_ticks_ends_on_the_second(void **state) {
    static const int RATES[] = {7, 20, 60, 125};
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        struct metronome metronome = metronome_of_rate(RATES[i], START);
        for (int64_t tick = 1; tick < RATES[i] * 86400LL; tick++) {
            int64_t lateness = tick * 7919 % 900 * CLOCK_MILLISECOND;
            metronome_advance(&metronome, metronome_deadline(&metronome) + lateness);
        }
        assert_int_equal(metronome_deadline(&metronome), START + 86400 * CLOCK_SECOND);
    }
}

static void real_time_that_is_far_behind_is_written_off(void **state) {
    struct metronome metronome = metronome_of_rate(20, START);
    int64_t woken = START + 60 * CLOCK_SECOND;
    metronome_advance(&metronome, woken);
    assert_int_equal(metronome_deadline(&metronome), woken + 50 * CLOCK_MILLISECOND);
}

static void rooms_that_start_at_any_moment_tick_in_a_few_groups(void **state) {
    for (int64_t offset = 1; offset < CLOCK_SECOND; offset += 7654321) {
        struct metronome metronome = metronome_of_rate(20, START + offset);
        int64_t wait = metronome_deadline(&metronome) - (START + offset);
        assert_in_range(wait, 50 * CLOCK_MILLISECOND, 55 * CLOCK_MILLISECOND);
        assert_int_equal(metronome_deadline(&metronome) % (5 * CLOCK_MILLISECOND), 0);
    }
}

static void a_pace_keeps_its_beat_unless_a_player_was_awaited(void **state) {
    struct metronome metronome = metronome_of_pace(300, START);
    metronome_advance(&metronome, START + 310 * CLOCK_MILLISECOND);
    assert_int_equal(metronome_deadline(&metronome), START + 600 * CLOCK_MILLISECOND);
    metronome_advance(&metronome, START + 800 * CLOCK_MILLISECOND);
    assert_int_equal(metronome_deadline(&metronome), START + 1100 * CLOCK_MILLISECOND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_day_of_late_ticks_ends_on_the_second),
        cmocka_unit_test(real_time_that_is_far_behind_is_written_off),
        cmocka_unit_test(rooms_that_start_at_any_moment_tick_in_a_few_groups),
        cmocka_unit_test(a_pace_keeps_its_beat_unless_a_player_was_awaited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
