// `fray tournament`, for the files that make it up. An event is one run of the command.
#pragma once

#include "cli/progress.h"
#include "cli/session.h"
#include "contest/standings.h"
#include "runner/roster.h"

enum {
    MISS_REASON_SIZE = 240
};

struct miss {
    uint32_t tick;
    char reason[MISS_REASON_SIZE]; // Its first line.
};

// The turns that an entrant has missed, in matches that count.
struct conduct {
    uint64_t missed;
    struct miss first; // In the match with the lowest number, whichever was played first.
    struct pairing pairing;
};

struct event {
    struct session session;
    const char *const *names; // By entrant, as they were typed.
    int entrant_count;
    const struct format *format;
    struct tournament *tournament;
    struct roster roster;
    struct runner *runner;
    struct arena scratch; // For the match in hand.

    const char *folder; // For replays, or NULL.
    int list;           // The descriptor of the list of matches there, or -1.

    struct bout *bout; // In a worker: the one that it is playing.
    struct progress progress;
    struct conduct *conducts;   // By entrant.
    uint64_t aborted, given_up; // By the game, and for the host's failures. None of them counts.
    struct error failure;       // What stopped it early.
};

extern const char EVENT_LIST_NAME[];

// Plays until all is over, a signal comes, or there is a failure.
void event_play(struct event *event);

// For the console of the event's plan.
void event_hear(void *data, const struct remark *remark);

// Who has a seat, or TOURNAMENT_STAND_IN.
int event_entrant(const struct event *event, const struct pairing *pairing, int seat);
const char *event_seed(struct event *event, const struct pairing *pairing);

// The `fray match` command that plays a pairing again.
const char *event_command(struct event *event, const struct pairing *pairing);

void event_print_table(struct event *event, const struct standings *standings);
void event_print_json(struct event *event, const struct standings *standings);
