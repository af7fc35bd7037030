// Tries the sandbox on this machine, and says how to mend what does not work. These calls block.
#pragma once

#include "base/error.h"
#include "sandbox/confinement.h"

enum grade {
    GRADE_OK,
    GRADE_NOTE, // Something is lacking, and Fray does without it.
    GRADE_FAILED,
};

// Hears each finding as it is made.
struct examiner {
    void (*hear)(void *data, enum grade grade, const char *subject, const char *text);
    void *data;
};

void checkup_report(const struct examiner *examiner, enum grade grade, const char *subject,
                    const char *format, ...) PRINTF_LIKE(4);

// Whether a sandbox can be made at all. It takes a few milliseconds, or with containers
// the start of one.
bool checkup_sandbox(struct limits limits, struct error *error);

// Presses on each of its limits.
void checkup_limits(const struct examiner *examiner);
