#include "contest/strengths.h"

#include <math.h>

#include "base/random.h"

enum {
    MAX_NEWTON_STEPS = 200,
    MAX_SOLVER_STEPS = 1000,
};

static const double SETTLED = 1e-7;          // A step this small ends a search.
static const double SOLVER_TOLERANCE = 1e-6; // The share of the squared residual that may be left.
static const double NEGLIGIBLE = 1e-16;      // Less than this is only rounding.

double strengths_chance(double lead) {
    return 1 / (1 + exp(-lead));
}

static void link_entrants(struct strengths *strengths, const struct pair *pairs, size_t pair_count,
                          struct arena *arena) {
    size_t *starts = ARENA_ARRAY(arena, size_t, strengths->count + 1);
    struct link *links = ARENA_ARRAY(arena, struct link, 2 * pair_count);
    for (const struct pair *pair = pairs; pair < pairs + pair_count; pair++) {
        starts[pair->first]++;
        starts[pair->second]++;
    }
    for (size_t i = 0; i < strengths->count; i++) {
        starts[i + 1] += starts[i]; // These are ends, until the links are filled in backwards.
    }
    for (const struct pair *pair = pairs; pair < pairs + pair_count; pair++) {
        double matches = (double)(pair->ahead + pair->level + pair->behind);
        double won = (double)pair->ahead + (double)pair->level / 2;
        links[--starts[pair->first]] = (struct link){pair->second, matches, won, 0};
        links[--starts[pair->second]] = (struct link){pair->first, matches, matches - won, 0};
    }
    strengths->starts = starts;
    strengths->links = links;
}

// Sets the weights for the present values, and puts the log-likelihood's slope in `residual`.
static void weigh(struct strengths *strengths) {
    for (size_t i = 0; i < strengths->count; i++) {
        strengths->residual[i] = -strengths->prior * strengths->values[i];
        strengths->weights[i] = strengths->prior;
        for (size_t at = strengths->starts[i]; at < strengths->starts[i + 1]; at++) {
            struct link *link = &strengths->links[at];
            double chance = strengths_chance(strengths->values[i] - strengths->values[link->other]);
            link->weight = link->matches * chance * (1 - chance);
            strengths->weights[i] += link->weight;
            strengths->residual[i] += link->won - link->matches * chance;
        }
    }
}

// Multiplies `direction` by the matrix of second derivatives, into `image`. Returns their product.
static double bend(struct strengths *strengths) {
    const double *direction = strengths->direction;
    double product = 0;
    for (size_t i = 0; i < strengths->count; i++) {
        double sum = strengths->weights[i] * direction[i];
        for (size_t at = strengths->starts[i]; at < strengths->starts[i + 1]; at++) {
            sum -= strengths->links[at].weight * direction[strengths->links[at].other];
        }
        strengths->image[i] = sum;
        product += sum * direction[i];
    }
    return product;
}

static double measure_residual(const struct strengths *strengths) {
    double size = 0;
    for (size_t i = 0; i < strengths->count; i++) {
        size += strengths->residual[i] * strengths->residual[i] / strengths->weights[i];
    }
    return size;
}

// Moving all strengths together changes no chance, so that is taken out of every direction.
static void turn(struct strengths *strengths, double kept) {
    double sum = 0;
    for (size_t i = 0; i < strengths->count; i++) {
        double old = kept > 0 ? kept * strengths->direction[i] : 0;
        strengths->direction[i] = old + strengths->residual[i] / strengths->weights[i];
        sum += strengths->direction[i];
    }
    for (size_t i = 0; i < strengths->count; i++) {
        strengths->direction[i] -= sum / (double)strengths->count;
    }
}

// Divides `residual`, which adds up to zero, by that matrix, into `solution`: conjugate gradients.
static void solve(struct strengths *strengths) {
    memset(strengths->solution, 0, strengths->count * sizeof(double));
    double size = measure_residual(strengths);
    double goal = size * SOLVER_TOLERANCE;
    double kept = 0;
    for (int step = 0; step < MAX_SOLVER_STEPS && size > goal && size > NEGLIGIBLE; step++) {
        turn(strengths, kept);
        double length = size / bend(strengths);
        for (size_t i = 0; i < strengths->count; i++) {
            strengths->solution[i] += length * strengths->direction[i];
            strengths->residual[i] -= length * strengths->image[i];
        }
        double before = size;
        size = measure_residual(strengths);
        kept = size / before;
    }
}

// Newton's step, shortened so that it cannot overshoot. Returns the most that it moved any lead.
static double improve(struct strengths *strengths) {
    weigh(strengths);
    solve(strengths);
    double widest = 0;
    for (size_t i = 0; i < strengths->count; i++) {
        widest = fmax(widest, 2 * fabs(strengths->solution[i]));
    }
    for (size_t i = 0; widest > 0 && i < strengths->count; i++) {
        strengths->values[i] += strengths->solution[i] * log1p(widest) / widest;
    }
    return widest;
}

void strengths_fit(struct strengths *strengths, int count, const struct pair *pairs,
                   size_t pair_count, double prior, struct arena *arena) {
    size_t size = (size_t)count;
    *strengths = (struct strengths){
        .count = size,
        .prior = prior,
        .values = ARENA_ARRAY(arena, double, size),
        .weights = ARENA_ARRAY(arena, double, size),
        .solution = ARENA_ARRAY(arena, double, size),
        .residual = ARENA_ARRAY(arena, double, size),
        .direction = ARENA_ARRAY(arena, double, size),
        .image = ARENA_ARRAY(arena, double, size),
    };
    link_entrants(strengths, pairs, pair_count, arena);
    int steps = 0;
    while (steps < MAX_NEWTON_STEPS && improve(strengths) > SETTLED) {
        steps++;
    }
    weigh(strengths);
}

double strengths_variance(struct strengths *strengths, size_t entrant) {
    for (size_t i = 0; i < strengths->count; i++) {
        strengths->residual[i] = (i == entrant) - 1 / (double)strengths->count;
    }
    solve(strengths);
    return strengths->solution[entrant];
}

// Fills `residual` with a slope that chance alone could have given: each link pulls its two ends
// apart or together, and the prior pulls on each entrant.
static void draw_slope(struct strengths *strengths, struct random *random) {
    double *slope = strengths->residual;
    double sum = 0;
    for (size_t i = 0; i < strengths->count; i++) {
        slope[i] = copysign(sqrt(strengths->prior), (int32_t)random_word(random));
        sum += slope[i];
    }
    for (size_t i = 0; i < strengths->count; i++) {
        slope[i] -= sum / (double)strengths->count;
        for (size_t at = strengths->starts[i]; at < strengths->starts[i + 1]; at++) {
            const struct link *link = &strengths->links[at];
            if ((size_t)link->other < i) {
                double pull = copysign(sqrt(link->weight), (int32_t)random_word(random));
                slope[i] += pull;
                slope[link->other] -= pull;
            }
        }
    }
}

// Given its opponents' strengths, an entrant's variance is one over its weight. Only the rest,
// which comes from the doubt about those, is sampled; and that is small for whoever has met many.
static void sample_variances(struct strengths *strengths, double *variances, struct arena *arena) {
    double *slope = ARENA_ARRAY(arena, double, strengths->count);
    struct random random;
    random_start(&random, &(struct random_key){0}, 0);
    for (int sample = 0; sample < STRENGTHS_SAMPLES; sample++) {
        draw_slope(strengths, &random);
        memcpy(slope, strengths->residual, strengths->count * sizeof *slope);
        solve(strengths);
        for (size_t i = 0; i < strengths->count; i++) {
            double carried = strengths->solution[i] - slope[i] / strengths->weights[i];
            variances[i] += (1 / strengths->weights[i] + carried * carried) / STRENGTHS_SAMPLES;
        }
    }
}

const double *strengths_variances(struct strengths *strengths, struct arena *arena) {
    double *variances = ARENA_ARRAY(arena, double, strengths->count);
    if (strengths->count > STRENGTHS_LARGE_FIELD) {
        sample_variances(strengths, variances, arena);
        return variances;
    }
    for (size_t i = 0; i < strengths->count; i++) {
        variances[i] = strengths_variance(strengths, i);
    }
    return variances;
}

// Minus the log-likelihood of all that an entrant had a part in, were its strength `value`.
static double cost_at(const struct strengths *strengths, size_t entrant, double value,
                      double *slope) {
    double cost = strengths->prior * value * value / 2;
    *slope = strengths->prior * value;
    for (size_t at = strengths->starts[entrant]; at < strengths->starts[entrant + 1]; at++) {
        const struct link *link = &strengths->links[at];
        double lead = value - strengths->values[link->other];
        cost += link->matches * (fmax(lead, 0) + log1p(exp(-fabs(lead)))) - link->won * lead;
        *slope += link->matches * strengths_chance(lead) - link->won;
    }
    return cost;
}

double strengths_reach(const struct strengths *strengths, size_t entrant, int sign, double fall) {
    double value = strengths->values[entrant];
    double slope;
    double goal = cost_at(strengths, entrant, value, &slope) + fall;
    double reach = sqrt(2 * fall / strengths->weights[entrant]);
    double step = reach;
    for (int steps = 0; steps < MAX_NEWTON_STEPS && fabs(step) > SETTLED; steps++) {
        double excess = cost_at(strengths, entrant, value + sign * reach, &slope) - goal;
        step = excess / (sign * slope);
        reach -= step;
    }
    return reach;
}
