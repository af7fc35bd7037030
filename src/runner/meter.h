// A bot's clock. It charges what the bot is to blame for, and not the wait for a busy machine:
//
// - processor time, of all its threads and processes, in turn or out of it;
// - sleep: the meter looks once a beat, and charges the whole beat if nothing was ready to run;
// - the whole of a beat in which processes came or went, if their time may have gone with them.
//
// A bot can also be ready to run and never compute, by giving the processor away each time. So once
// a wait is very long, Fray stops sleeping, and races it: what Fray gets, the bot could have.
//
// Reading a process costs as much as a quick turn, so it is done at most once a beat. The turns in
// between are too short to be late, and their time is left out of the next reading.
#pragma once

#include "sandbox/process.h"

enum {
    METER_BEATS_A_TURN = 20,
    METER_MIN_BEAT_MS = 1,
    METER_MAX_BEAT_MS = 10,

    // The race begins after this many allowances, and is won with that many.
    METER_RACE_FACTOR = 10,
    METER_RACE_SPARE_MS = 2000,
    METER_GOAL_FACTOR = 2,
    METER_GOAL_SPARE_MS = 200,

    // The machine has failed a bot that cannot spend its allowance in this many times as long.
    METER_CEILING_FACTOR = 50,
    METER_CEILING_SPARE_MS = 10000,
};

// Times are in nanoseconds.
struct meter {
    const struct process *process;
    int64_t beat;
    int64_t reading, read_at;
    int64_t unread; // The length of the quick turns since then.

    // The wait in progress.
    int64_t allowance;
    int64_t computed, slept;
    int64_t suspected; // Sleep that counts only if the bot had not answered already.
    int64_t looked_at, waited;
    int64_t roll; // At the last look.
    int64_t goal; // For Fray's own processor time; 0 until the race begins.
};

enum meter_verdict {
    METER_RUNNING,
    METER_SPENT,
    METER_STARVED,
};

// For a process that has just started.
void meter_attach(struct meter *meter, const struct process *process, int turn_ms);

void meter_start(struct meter *meter, int64_t allowance, int64_t now);

// When the next look is due: in a race, at once.
static inline int64_t meter_deadline(const struct meter *meter) {
    return meter->looked_at + (meter->goal ? 0 : meter->beat);
}

// While the bot has not answered.
enum meter_verdict meter_look(struct meter *meter, int64_t now);

// When it has. Returns whether that was within the allowance.
bool meter_stop(struct meter *meter, int64_t now);

static inline int64_t meter_charge(const struct meter *meter) {
    return meter->computed + meter->slept;
}
