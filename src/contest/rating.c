#include "contest/rating.h"

#include <math.h>

#include "contest/strengths.h"

// The assumed dispersion counts for as much as this many heats between equals.
enum {
    ASSUMED_HEATS = 8
};

// For each of the table's entrants, adds up the square of how far each heat was from what the
// strengths foretold.
static void add_surprises(const struct table *table, const double *values, double *surprises) {
    for (int i = 0; i < table->width; i++) {
        double expected = 0;
        for (int j = 0; j < table->width; j++) {
            double lead = values[table->entrants[i]] - values[table->entrants[j]];
            expected += i != j ? LEDGER_POINTS * strengths_chance(lead) : 0;
        }
        double squares = (double)table->points_squared[i] -
                         2 * expected * (double)table->points_by_matches[i] +
                         expected * expected * (double)table->matches_squared;
        surprises[table->entrants[i]] += fmax(squares, 0) / (LEDGER_POINTS * LEDGER_POINTS);
    }
}

// How many times more each entrant's points vary from heat to heat than independent comparisons
// would. One match of many seats gives several comparisons, which share its luck, and so do the
// matches of a seed; draws work the other way. Until there are enough heats to tell, it is taken to
// be what it is for equals who finish in a random order.
static const double *measure_dispersions(const struct ledger *ledger,
                                         const struct strengths *strengths, struct arena *arena) {
    double *dispersions = ARENA_ARRAY(arena, double, strengths->count);
    int width = 2;
    for (const struct table *const *table = ledger_tables(ledger, arena); *table; table++) {
        add_surprises(*table, strengths->values, dispersions);
        width = (*table)->width > width ? (*table)->width : width;
    }
    double assumed = (width + 1) / 3.0;
    double weight = ASSUMED_HEATS * width * (width - 1) / 4.0;
    for (size_t i = 0; i < strengths->count; i++) {
        double heats =
            fmax((double)ledger->careers[i].heats, 1); // The fit has used one of them up.
        double foretold = (strengths->weights[i] - strengths->prior) * (heats - 1) / heats;
        dispersions[i] = (dispersions[i] + weight * assumed) / (foretold + weight);
    }
    return dispersions;
}

static double rating_of(double strength) {
    return round(100 * (RATING_MEAN + strength * RATING_SCALE / M_LN10)) / 100;
}

// The interval's shape is that of the entrant's own likelihood, so that one who never lost is known
// to be good, though not how good. It is then stretched for the doubt about all the others.
static struct estimate estimate(const struct strengths *strengths, size_t entrant, double variance,
                                double dispersion, uint64_t heats) {
    double value = strengths->values[entrant];
    double errors = statistics_t_at_level((double)heats - 1 + ASSUMED_HEATS);
    double fall = dispersion * errors * errors / 2;
    double stretch = sqrt(variance * strengths->weights[entrant]);
    return (struct estimate){
        rating_of(value),
        rating_of(value - stretch * strengths_reach(strengths, entrant, -1, fall)),
        rating_of(value + stretch * strengths_reach(strengths, entrant, +1, fall)),
    };
}

const struct estimate *rating_compute(const struct ledger *ledger, const struct pair *pairs,
                                      size_t pair_count, struct arena *arena) {
    double spread = RATING_PRIOR_SPREAD * M_LN10 / RATING_SCALE;
    struct strengths strengths;
    strengths_fit(&strengths, ledger->entrant_count, pairs, pair_count, 1 / (spread * spread),
                  arena);
    const double *dispersions = measure_dispersions(ledger, &strengths, arena);
    const double *variances = strengths_variances(&strengths, arena);
    struct estimate *ratings = ARENA_ARRAY(arena, struct estimate, strengths.count);
    for (size_t i = 0; i < strengths.count; i++) {
        ratings[i] =
            estimate(&strengths, i, variances[i], dispersions[i], ledger->careers[i].heats);
    }
    return ratings;
}
