// An order for `fray match`: its arguments, checked and turned into a seating and a runner.
#pragma once

#include "cli/resume.h"

extern const struct flag MATCH_FLAGS[];

struct order {
    struct session session;
    struct resume resume;
    struct runner *runner;
    const char *names[FRAY_MAX_SEATS];
    int count;
    const char *record; // As it was typed, or NULL.
    const char *trace;  // The same, once it has been begun: see base/replacement.h.
    struct buffer replay_path;
    struct buffer profile; // With --profile, that of the latest match.
};

// Close the order afterwards, even if this fails.
bool order_open(struct order *order, struct arguments *arguments, struct console console,
                struct error *error);
void order_close(struct order *order);

// Where a match is recorded, or NULL. Of many matches, the third is NAME-3.ENDING.
const char *order_replay_path(struct order *order, uint64_t index);
