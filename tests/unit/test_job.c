// A job's time limit, with real processes.
#include "unit.h"

#include <stdio.h>
#include <unistd.h>

#include "fray/game.h"
#include "sandbox/job.h"

// The script's $0 is the id of this process.
static bool run(const char *script, int seconds, struct error *error) {
    char id[16];
    snprintf(id, sizeof id, "%d", getpid());
    struct job job = {{FRAY_STRINGS("/bin/sh", "-c", script, id),
                       .environment = FRAY_STRINGS("PATH=/usr/bin:/bin")},
                      .seconds = seconds};
    struct job_report report;
    bool succeeded = job_run(&job, &report, error);
    job_report_free(&report);
    return succeeded;
}

static void a_slow_job_is_stopped(void **state) {
    struct error error;
    assert_false(run("sleep 30", 1, &error));
    assert_string_equal(error.message, "took more than 1 s");
}

static void a_pause_of_fray_is_not_the_jobs_time(void **state) {
    struct error error;
    assert_true(run("sleep 0.1; kill -STOP $0; sleep 2; kill -CONT $0", 2, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_job_is_stopped),
        cmocka_unit_test(a_pause_of_fray_is_not_the_jobs_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
