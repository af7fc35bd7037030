// fray doctor: tries each limit and each language, and says how to mend what does not work.
#include <stdio.h>

#include "cli/command.h"
#include "cli/output.h"
#include "runner/drill.h"
#include "sandbox/engine.h"

static void hear(void *data, enum grade grade, const char *subject, const char *text) {
    static const char *const GRADES[] = {"ok", "note", "FAILED"};
    int *failures = data;
    *failures += grade == GRADE_FAILED;
    output_result("%-6s  %-12s  %s", GRADES[grade], subject, text);
    output_flush();
}

static bool run(struct arguments *arguments, struct error *error) {
    const char *engine = arguments_text(arguments, arguments_place(arguments, "--containers"));
    if (!engine_choose(engine, error)) {
        return false;
    }
    int failures = 0;
    struct examiner examiner = {hear, &failures};
    bool confined = checkup_sandbox(PLAY_LIMITS, error);
    if (confined) {
        hear(&failures, GRADE_OK, "sandbox",
             engine ? "the engine works, so --containers confines bots"
                    : "bubblewrap works, so --sandbox confines bots");
        checkup_limits(&examiner);
    } else {
        hear(&failures, GRADE_FAILED, "sandbox", error->message);
    }
    drill_clocks(&examiner);
    if (confined || !engine) {
        drill_languages(&examiner, confined);
    }
    return failures == 0 || error_set(error, ERROR_SYSTEM, "%d of the checks failed", failures);
}

const struct command DOCTOR_COMMAND = {
    .name = "doctor",
    .words = "",
    .summary = "try the sandbox's limits and each language",
    .details = "A note is for something that Fray can do without, such as a language. Only a "
               "failure\nmakes the exit status 1.",
    .flags = (const struct flag[]){CONTAINERS_FLAG, {0}},
    .run = run,
};
