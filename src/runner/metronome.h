// The metronome: when each tick is due.
//
// A deadline is counted from the first beat, never from the one before, so neither rounding nor a
// late tick moves those that follow.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    METRONOME_CATCH_UP_MS = 1000, // Real time that is further behind than this is written off.
    METRONOME_GRID_MS = 5,        // It starts on a grid at least this fine.
};

// In nanoseconds. It gives `beats` in each `span`.
struct metronome {
    int64_t span, beats;
    int64_t slack; // After a tick that is later than this, the count starts again.
    int64_t origin, count;
    bool on_grid;
};

// Real time: late ticks are made up for. It starts on the next line of a grid that divides its
// period, so that the rooms of a worker tick in a few groups, and it wakes once for each.
struct metronome metronome_of_rate(int ticks_a_second, int64_t now);

// Lock-step: a tick that waited for a player is followed by a whole pause.
struct metronome metronome_of_pace(int pace_ms, int64_t now);

int64_t metronome_deadline(const struct metronome *metronome);

// The tick that was due has been run.
void metronome_advance(struct metronome *metronome, int64_t now);
