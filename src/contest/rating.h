// Ratings: Bradley-Terry strengths on Elo's scale, with intervals.
#pragma once

#include "contest/ledger.h"
#include "contest/statistics.h"

enum {
    RATING_MEAN = 1500,
    RATING_SCALE = 400,        // The lead at which the odds are ten to one.
    RATING_PRIOR_SPREAD = 600, // The standard deviation of what is assumed before any match.
};

// An estimate for each entrant, to two decimals. The pairs are the ledger's.
const struct estimate *rating_compute(const struct ledger *ledger, const struct pair *pairs,
                                      size_t pair_count, struct arena *arena);
