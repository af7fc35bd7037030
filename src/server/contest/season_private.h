// What season.c and job_round.c share.
#pragma once

#include "server/contest/queue.h"
#include "server/contest/season.h"

struct season {
    struct contest *contest;
    struct round round; // Its id is 0 while there is none.
    struct uploads entrants;
    bool is_loading; // Its edition.
    int load_failures;
    struct edition *edition;
    struct tournament *tournament; // NULL until it has the edition.
    int reported;                  // Matches that the tournament knows of.
    struct arena arena;            // The round's.
};

extern const struct job_kind ROUND_JOB;

// Tells the tournament of a match that is in the store.
void season_count(struct season *season, uint64_t pairing, const struct result *result);
