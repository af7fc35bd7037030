// The reviser: follows a mapper's saves, and moves a live match to each new state of its map.
//
// The match only gets an incident that names a level, so it stays a function of its inputs.
#pragma once

#include "runner/attendance.h"

enum {
    REVISER_POLL_MS = 50 // Files are read once they have rested this long.
};

// A zeroed one does nothing.
struct reviser {
    struct attendance *attendance;
    const struct asset *first, *newest; // The latter is the last that was sound.
    struct buffer outdated;             // const struct asset *: those between them.
    uint32_t number;                    // Of the last revision that was tried.
    uint32_t queued_until;              // The tick by which the newest will have been taken.
    struct footprints watched;
    uint64_t last_stamp;
    int64_t deadline;
    struct arena arena;
};

// Passes scripts' lines on to the server, and in a mapper's room the game's warnings too. The cast
// is borrowed.
struct console reviser_console(struct cast *cast);

// Once the match has been shown. The attendance is borrowed.
void reviser_start(struct reviser *reviser, struct attendance *attendance);
void reviser_free(struct reviser *reviser);

// While the match waits for a step or a question. Returns when it is next due.
int64_t reviser_work(struct reviser *reviser);
