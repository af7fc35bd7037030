// The meter, with real processes and a made-up wall clock.
#include "unit.h"

#include <poll.h>
#include <unistd.h>

#include "base/clock.h"
#include "fray/game.h"
#include "runner/meter.h"

enum {
    TURN_MS = 1000,
    BEAT_MS = 10
};

static const char SPINNER[] = "echo; exec timeout --foreground 30 sh -c 'while :; do :; done'";

struct subject {
    struct process process;
    struct meter meter;
    int64_t now;
};

// Returns once the script has printed, with a turn begun.
static void start(struct subject *subject, const char *script) {
    struct launch launch = {FRAY_STRINGS("/bin/sh", "-c", script),
                            .environment = FRAY_STRINGS("PATH=/usr/bin:/bin")};
    struct error error;
    assert_true(process_start(&subject->process, &launch, &error));
    assert_int_equal(poll(&(struct pollfd){subject->process.output, POLLIN, 0}, 1, 30000), 1);
    subject->now = CLOCK_SECOND;
    meter_attach(&subject->meter, &subject->process, TURN_MS);
    meter_start(&subject->meter, TURN_MS * CLOCK_MILLISECOND, subject->now);
}

// Looks at every interval until there is a verdict, and returns how many looks that took.
static int count_looks(struct subject *subject, int interval_ms, enum meter_verdict expected) {
    int looks = 0;
    enum meter_verdict verdict = METER_RUNNING;
    for (; verdict == METER_RUNNING; looks++) {
        subject->now += interval_ms * CLOCK_MILLISECOND;
        verdict = meter_look(&subject->meter, subject->now);
    }
    struct error ending;
    process_stop(&subject->process, &ending);
    assert_int_equal(verdict, expected);
    return looks;
}

static void start_sleeper(struct subject *subject) {
    start(subject, "echo; exec sleep 30");
    for (int calm = 0; calm < 10; usleep(5000)) {
        calm = process_is_runnable(&subject->process) ? 0 : calm + 1;
    }
}

static void a_sleeper_is_charged_by_the_wall_clock(void **state) {
    struct subject subject;
    start_sleeper(&subject);
    assert_in_range(count_looks(&subject, BEAT_MS, METER_SPENT), 90, 103);
}

static void a_pause_of_the_host_is_not_taken_for_sleep(void **state) {
    struct subject subject;
    start_sleeper(&subject);
    assert_in_range(count_looks(&subject, 500, METER_SPENT), 45, 53);
}

// The ceiling is fifty allowances and ten seconds.
static void a_bot_that_gets_no_processor_is_starved_and_not_late(void **state) {
    struct subject subject;
    start(&subject, SPINNER);
    assert_int_equal(count_looks(&subject, 1000, METER_STARVED), 61);
}

// Frozen between the looks, it is always ready to run and never does, while there is time to spare.
static void a_bot_that_gives_the_processor_away_is_late_and_not_starved(void **state) {
    struct subject subject;
    start(&subject, "echo; while [ $((n += 1)) -lt 20000000 ]; do :; done");
    meter_start(&subject.meter, 200 * CLOCK_MILLISECOND, subject.now);
    while (meter_deadline(&subject.meter) > subject.now) {
        subject.now += CLOCK_SECOND;
        assert_int_equal(meter_look(&subject.meter, subject.now), METER_RUNNING);
    }
    process_freeze(&subject.process, true);
    for (clock_t end = clock() + CLOCKS_PER_SEC * 7 / 10; clock() < end;) {
    }
    process_freeze(&subject.process, false);
    assert_int_equal(count_looks(&subject, BEAT_MS, METER_SPENT), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleeper_is_charged_by_the_wall_clock),
        cmocka_unit_test(a_pause_of_the_host_is_not_taken_for_sleep),
        cmocka_unit_test(a_bot_that_gets_no_processor_is_starved_and_not_late),
        cmocka_unit_test(a_bot_that_gives_the_processor_away_is_late_and_not_starved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
