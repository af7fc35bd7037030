#include "contest/standings.h"

#include <math.h>
#include <stdlib.h>

#include "contest/rating.h"

static struct estimate mean_score(const struct career *career, struct arena *arena) {
    const double *by_seed = BUFFER_ITEMS(&career->scores, double);
    double *scores = ARENA_ARRAY(arena, double, career->matches);
    size_t count = 0;
    for (size_t seed = 0; seed < BUFFER_COUNT(&career->scores, double); seed++) {
        if (!isnan(by_seed[seed])) {
            scores[count++] = by_seed[seed];
        }
    }
    return statistics_mean(scores, count);
}

// Student's test of the differences on the seeds that both have played.
static struct verdict compare_scores(const struct career *first, const struct career *second,
                                     struct arena *arena) {
    struct verdict verdict = {0};
    size_t size =
        first->scores.size < second->scores.size ? first->scores.size : second->scores.size;
    double *leads = arena_allocate(arena, size);
    size_t count = 0;
    for (size_t seed = 0; seed < size / sizeof(double); seed++) {
        double lead = BUFFER_ITEMS(&first->scores, double)[seed] / 2 - // Halves cannot overflow.
                      BUFFER_ITEMS(&second->scores, double)[seed] / 2;
        if (!isnan(lead)) {
            leads[count++] = lead;
            verdict.ahead += lead > 0;
            verdict.behind += lead < 0;
        }
    }
    verdict.p_value = statistics_t_test(leads, count);
    verdict.significant =
        verdict.p_value < STATISTICS_LEVEL && statistics_mean(leads, count).value > 0;
    return verdict;
}

// The sign test of whole heats, in which each has had every seat.
static struct verdict compare_leads(const struct career *first, const struct career *second) {
    double p_value = statistics_sign_test(first->leads, second->leads);
    return (struct verdict){first->leads, second->leads, p_value,
                            p_value < STATISTICS_LEVEL && first->leads > second->leads};
}

// One who has not played has shown nothing, and comes last.
static int compare_merit(const struct placing *left, const struct placing *right) {
    if ((left->career->matches == 0) != (right->career->matches == 0)) {
        return left->career->matches == 0 ? 1 : -1;
    }
    return (left->rating.value < right->rating.value) - (left->rating.value > right->rating.value);
}

static int compare_placings(const void *first, const void *second) {
    const struct placing *left = first;
    const struct placing *right = second;
    int order = compare_merit(left, right);
    return order != 0 ? order : left->entrant - right->entrant;
}

struct standings standings_of(const struct tournament *tournament, struct arena *arena) {
    return standings_of_ledger(tournament_ledger(tournament),
                               tournament_schedule(tournament)->side_count == 1, arena);
}

struct standings standings_of_ledger(const struct ledger *ledger, bool by_score,
                                     struct arena *arena) {
    struct placing *placings = ARENA_ARRAY(arena, struct placing, (size_t)ledger->entrant_count);
    struct standings standings = {
        .by_score = by_score,
        .count = ledger->entrant_count,
        .placings = placings,
    };
    standings.pairs = ledger_pairs(ledger, arena, &standings.pair_count);
    const struct estimate *ratings =
        standings.by_score ? NULL
                           : rating_compute(ledger, standings.pairs, standings.pair_count, arena);
    for (int i = 0; i < standings.count; i++) {
        const struct career *career = &ledger->careers[i];
        placings[i] = (struct placing){i, .career = career,
                                       .rating = ratings ? ratings[i] : mean_score(career, arena)};
    }
    qsort(placings, (size_t)standings.count, sizeof *placings, compare_placings);
    for (int i = 0; i < standings.count; i++) {
        bool tied = i > 0 && compare_merit(&placings[i - 1], &placings[i]) == 0;
        placings[i].rank = tied ? placings[i - 1].rank : i + 1;
    }
    if (standings.count == 2) {
        standings.verdict = standings.by_score
                                ? compare_scores(placings[0].career, placings[1].career, arena)
                                : compare_leads(placings[0].career, placings[1].career);
    }
    return standings;
}
