// The schedule: a match's timers, sequences and listeners. It is made on first use.
#pragma once

#include "base/reader.h"
#include "match/context.h"

enum {
    SCHEDULE_MAX_TIMERS = 16384, // With sequences.
    SCHEDULE_MAX_LISTENERS = 4096,
    SCHEDULE_MAX_STEPS = 256,
    SCHEDULE_MAX_WAIT = 1000000,      // Seconds.
    SCHEDULE_MAX_TICK_CALLS = 100000, // Of timers in one tick.
    SCHEDULE_MAX_EVENT_NAME = 63,
    SCHEDULE_MAX_EVENT_DEPTH = 32,
};

bool schedule_check_handlers(struct rules *rules, struct error *error);

// At the start of a step: calls the timers whose time falls within this tick.
void schedule_run_timers(fray_context *fray);

// In a call that may change the state: emits one of the engine's events, whose data is JSON.
void schedule_announce(fray_context *fray, const char *name, const char *json);

// Ends every ticket, as when a level does.
void schedule_clear(fray_context *fray);

// Only a context that has a schedule saves one. Loading fails the reader if it is damaged, and the
// context if the game lacks one of its handlers.
void schedule_save(const fray_context *fray, struct buffer *out);
void schedule_load(fray_context *fray, struct reader *reader);
void schedule_free(fray_context *fray);
