// A tournament: says which matches can be played now, and takes their results in any order.
//
// It reads no clock and no file. The same setup and the same results always give the same pairings
// under the same numbers. So a tournament that was broken off is restored by making it again, and
// answering each pairing that has a stored result with that result.
#pragma once

#include "contest/format.h"

enum {
    TOURNAMENT_MAX_ENTRANTS = 10000,
    TOURNAMENT_MAX_MATCHES = INT32_MAX,
    TOURNAMENT_STAND_IN = -1, // Plays a side for which there is no entrant, and is not ranked.
};

struct tournament_setup {
    const struct format *format; // With one side, nobody meets, and it is always a round robin.
    int entrant_count;
    int side_count; // A side is a team, or else a seat. An entrant plays the whole of one.
    int amount;     // As `--matches`; 0 for the format's choice.
    const char *seed;
};

struct pairing {
    uint64_t number; // From 1. No other match of the tournament has it.
    uint64_t seed;   // From 1. The match's seed is the tournament's, then '/', then this.
    int entrants[FRAY_MAX_SEATS]; // By side. Both are counted from 0.
};

struct tournament;

// The fewest seats at which somebody can be beaten, with teams of one size if they fit.
int tournament_usual_seats(const fray_game *game);

struct tournament *tournament_create(const struct tournament_setup *setup, struct error *error);
void tournament_free(struct tournament *tournament);

// Hands out each pairing once. It returns false if all are out, or if the rest wait for results.
bool tournament_next(struct tournament *tournament, struct pairing *pairing);

// Takes each side's score, or NULL for a match that counts for nobody. It returns false, and
// changes nothing, if that match has not been handed out or has been reported before.
bool tournament_report(struct tournament *tournament, uint64_t number, const double *scores);

// The scores by side in a match that was not aborted. A team is as good as its best seat, as that
// is what wins a match; a side that plays alone gets the mean of its seats.
void tournament_score_sides(const struct result *result, double *scores);

const struct schedule *tournament_schedule(const struct tournament *tournament);
const struct ledger *tournament_ledger(const struct tournament *tournament);
