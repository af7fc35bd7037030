// Attendance: who comes to a live match and who goes, and what else reaches it between ticks.
#pragma once

#include "runner/cast.h"
#include "runner/runner.h"

struct attendance {
    // Set by the caller, and borrowed. The rest starts as zero.
    struct cast *cast;
    struct runner *runner;

    uint64_t leaving;  // The seats whose leaving the server has yet to hear of, as seat_bit.
    uint32_t due_tick; // By then, every join, leave and change of level will have happened.
    uint32_t visit;    // The latest that the server has heard of.
};

// Takes a NOTE_INCIDENT. A game that cannot be left hears of no join or leave.
void attendance_hear(struct attendance *attendance, const struct note *note);

// Whether a drop-in match has nobody to run for.
bool attendance_is_empty(const struct attendance *attendance);

// Before a frame's snapshots: says NOTE_VISIT, if it is due.
void attendance_report_visit(struct attendance *attendance);

// After a frame: says NOTE_LEFT of the seats that have been left. Returns whether there were any.
bool attendance_report(struct attendance *attendance);
