// Bradley-Terry strengths: the odds that one entrant is ahead of another are e to the power of the
// difference between theirs. Being level counts as half of each.
//
// A normal prior around zero keeps every strength finite, and makes their mean zero. Time and
// memory go by the pairs that have met, not by all that could.
#pragma once

#include "contest/ledger.h"

enum {
    STRENGTHS_LARGE_FIELD = 1024, // More entrants than this.
    STRENGTHS_SAMPLES = 256,
};

// An entrant's dealings with one other.
struct link {
    int other;
    double matches, won;
    double weight; // How much these matches tell of the difference.
};

struct strengths {
    size_t count;
    double prior; // One over its variance.
    double *values;
    double *weights; // For each entrant, the prior plus the weights of its links.
    struct link *links;
    size_t *starts; // Where each entrant's links begin, and where the last one's end.
    double *solution, *residual, *direction, *image; // Room to work in.
};

// Finds the likeliest strengths.
void strengths_fit(struct strengths *strengths, int count, const struct pair *pairs,
                   size_t pair_count, double prior, struct arena *arena);

double strengths_chance(double lead);

// The variance of an entrant's distance from the mean, if all comparisons were independent. It
// takes some passes over every link.
double strengths_variance(struct strengths *strengths, size_t entrant);

// That of each entrant. In a large field they are estimates, which cost STRENGTHS_SAMPLES of those.
const double *strengths_variances(struct strengths *strengths, struct arena *arena);

// How far one strength alone can move, up (+1) or down (-1), until the log-likelihood has fallen by
// `fall`.
double strengths_reach(const struct strengths *strengths, size_t entrant, int sign, double fall);
