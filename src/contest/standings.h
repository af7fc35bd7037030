// The standings of a tournament, which may be asked for at any time.
#pragma once

#include "contest/statistics.h"
#include "contest/tournament.h"

struct placing {
    int entrant;
    int rank; // Equal ratings share one: 1, 1, 3.
    const struct career *career;
    struct estimate rating;
};

// With fewer, even being ahead on all of them is too likely to be luck.
enum {
    VERDICT_LEAST_SEEDS = 6
};

// Whether the first of two entrants is really better than the second.
struct verdict {
    uint64_t ahead, behind; // On how many seeds.
    double p_value;
    bool significant;
};

struct standings {
    bool by_score; // A match has one side, and the ratings are mean scores.
    int count;
    struct placing *placings; // Best first.
    const struct pair *pairs;
    size_t pair_count;
    struct verdict verdict; // Only if there are two entrants.
};

struct standings standings_of(const struct tournament *tournament, struct arena *arena);
struct standings standings_of_ledger(const struct ledger *ledger, bool by_score,
                                     struct arena *arena);
