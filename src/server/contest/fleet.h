// The fleet: the workers on other machines, which a server with a queue has in place of its own.
//
// A shift is one run of `fray worker`. It is kept in memory alone: each says who it is again and
// again, and so is known a moment after a restart.
#pragma once

#include <sys/queue.h>

#include "base/clock.h"
#include "queue/board.h"
#include "server/contest/contest.h"

enum {
    FLEET_MAX_SHIFTS = 4096,
    FLEET_MOURNING_TIMES = 40, // A lost worker is listed for so many leases.
};

enum shift_status {
    SHIFT_WORKING,
    SHIFT_DRAINING,
    SHIFT_LOST,
};

struct shift {
    char id[SECRET_SIZE + 1];
    int token; // Its id.
    const char *name, *address;
    int lanes;
    json_t *languages; // As `fray internal machine` prints them.

    enum shift_status status;
    int64_t joined_ms, seen_ms; // Dates.
    int64_t seen_at;
    int64_t finished, failed; // Jobs.
    struct arena arena;
    TAILQ_ENTRY(shift) link;
};

struct fleet {
    struct contest *contest;
    const char *stream;
    const char *build, *mounts; // As a worker's must be.
    struct board *board;
    int64_t attended_at, listening_since; // The second is when the server last stood still.
    bool cut_off;                         // From NATS, when that was last looked at.
    TAILQ_HEAD(, shift) shifts;
    int shift_count;
    int working, lanes; // The shifts that take jobs, and their lanes together.
    int draining_lanes;
};

struct fleet *fleet_open(struct contest *contest, struct error *error);
void fleet_close(struct fleet *fleet); // After the queue has stopped.

// For how long a worker may be silent, and keep its jobs.
static inline int fleet_lease_ms(const struct fleet *fleet) {
    return fleet->contest->server->settings.patience_ms / 4;
}

// NULL unless it is there, and has come with this token.
struct shift *fleet_find(const struct fleet *fleet, const char *id, int token);

// Copies the first six members, and takes a reference to the languages.
struct shift *fleet_enlist(struct fleet *fleet, const struct shift *newcomer, struct error *error);

void fleet_hear(struct fleet *fleet, struct shift *shift, enum shift_status status);

// Its jobs are given to others.
void fleet_discharge(struct fleet *fleet, struct shift *shift);

// On each pulse.
void fleet_attend(struct fleet *fleet);

bool shift_has_language(const struct shift *shift, const char *name);
bool fleet_has_language(const struct fleet *fleet, const char *name); // In any worker.

// Whether jobs can reach a worker; and whether all workers have the same languages.
bool fleet_check(const struct fleet *fleet, struct error *error);
bool fleet_check_languages(const struct fleet *fleet, struct error *error);
