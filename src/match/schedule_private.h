// The inside of a schedule, for its own files.
#pragma once

#include <stdalign.h>

#include "match/schedule.h"

// Time is counted in whole parts of a tick, so that waits add up without drift, and three tenths
// are the same moment however they are reached. Decimals and small fractions divide this number.
#define PARTS_OF_A_TICK INT64_C(720720000)

struct step {
    int64_t wait;
    const fray_handler *handler; // NULL if it only waits.
};

struct timer {
    int64_t due;     // The time of `step`.
    uint32_t step;   // The next.
    uint32_t round;  // From 0.
    uint32_t rounds; // Or FRAY_FOREVER.
    uint32_t step_count;
    struct step only;  // Where there is one step,
    struct step *many; // and where there are more.
};

struct listener {
    const fray_handler *handler;
    char event[SCHEDULE_MAX_EVENT_NAME + 1];
    uint16_t next; // In its chain.
};

// What a ticket stands for. Adding another may move it.
struct entry {
    fray_ticket ticket;
    bool ended;
    fray_handle owner;
    uint32_t size;
    alignas(max_align_t) uint8_t data[FRAY_MAX_ATTACHED];
    struct timer timer;       // In the roll of timers; else zero.
    struct listener listener; // Likewise.
};

// Entries in the order of their tickets. Those that are over stay until room is needed.
struct roll {
    struct buffer entries;
    size_t sweep_at; // The count at which they go.
    size_t ended;    // Of those, all but the ones that have gone with their owners.
};

// Links listeners whose events hash alike, in order. A link is 1 + a place in the roll, or 0.
struct chain {
    uint16_t first, last;
};

enum {
    CHAIN_COUNT = 512
};

struct schedule {
    fray_ticket last_ticket;
    struct roll timers, listeners;
    struct buffer queue; // A heap of when each timer is due.
    struct chain chains[CHAIN_COUNT];
};

#define ROLL_ENTRIES(roll) BUFFER_ITEMS(&(roll)->entries, struct entry)
#define ROLL_COUNT(roll) BUFFER_COUNT(&(roll)->entries, struct entry)

static inline struct step *timer_steps(struct timer *timer) {
    return timer->many ? timer->many : &timer->only;
}

// Makes it, if there is none yet.
struct schedule *schedule_of(fray_context *fray);

// Each returns NULL after a mistake. The new entry has its ticket and its attachment.
const fray_handler *schedule_find_handler(fray_context *fray, const char *name);
struct entry *schedule_add(fray_context *fray, struct roll *roll,
                           const fray_attachment *attachment);

static inline void roll_end(struct roll *roll, struct entry *entry) {
    entry->ended = true;
    roll->ended++;
}

bool entry_is_pending(const fray_context *fray, const struct entry *entry);

// The place of the first entry whose ticket is not below this one.
size_t roll_seek(const struct roll *roll, fray_ticket ticket);
struct entry *roll_find_pending(const fray_context *fray, const struct roll *roll,
                                fray_ticket ticket);

// Completes the cause from an entry, which may be NULL, and calls the handler.
void schedule_call(fray_context *fray, const fray_handler *handler, const struct entry *entry,
                   fray_cause cause);

// Each makes the queue or the chains anew from its roll.
void schedule_queue_timers(struct schedule *schedule);
void schedule_chain_listeners(struct schedule *schedule);

int64_t schedule_parts(const fray_context *fray, double seconds);
