// The ledger: all that ratings need to know of the matches so far.
//
// It only adds whole numbers, and files scores under their seeds. So it holds the same, bit for
// bit, in whatever order the results arrive.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "match/result.h"

// Each two entrants of a match share this many points: all for the one ahead, or half each.
enum {
    LEDGER_POINTS = 2
};

// A heat: the matches that some entrants play on one seed, with their seats rotating. Results of
// one heat may well be alike, and so it is heats that count as independent.
struct heat {
    uint64_t number; // From 0. It does not depend on the order of results.
    uint64_t seed;   // A number too, from 0.
    int match_count;
    int width; // How many entrants.
    int entrants[FRAY_MAX_SEATS];

    // The ledger's.
    struct table *table;
    int counted;                // Matches, so far.
    int points[FRAY_MAX_SEATS]; // In the order of `entrants`.
};

// The totals of all heats between the same entrants, who are listed in rising order.
struct table {
    int width;
    const int *entrants;
    uint64_t matches;
    uint64_t *ahead; // At [i * width + j]: in how many matches the ith was ahead of the jth.

    // Sums over heats, from which the spread of their points follows.
    uint64_t matches_squared;
    uint64_t *points_squared, *points_by_matches;
};

// How two entrants have fared in the matches that they shared. `first` is the lower.
struct pair {
    int first, second;
    uint64_t ahead, level, behind;
};

struct career {
    uint64_t matches, heats;
    uint64_t outcomes[OUTCOME_LOSS + 1];
    uint64_t byes, titles;
    uint64_t leads;       // Whole heats in which it took more points than any other entrant.
    struct buffer scores; // Where a match has one side: doubles, by seed, and NaN for none.
};

struct ledger {
    int entrant_count;
    struct career *careers; // By entrant, from 0.
    uint64_t matches;
    void *tree; // Of tables.
    size_t table_count;
    struct arena arena;
};

void ledger_open(struct ledger *ledger, int entrant_count);
void ledger_close(struct ledger *ledger);

// Puts its entrants in rising order, as they must be for the ledger.
void heat_sort(struct heat *heat);

// One match of a heat. The scores are in the order of its entrants.
void ledger_add_ranking(struct ledger *ledger, struct heat *heat, const double *scores);

// The same by side, which also counts wins, draws and losses. A negative entrant is a stand-in.
void ledger_add_sides(struct ledger *ledger, struct heat *heat, const int *entrants,
                      const double *scores, int side_count);
void ledger_add_score(struct ledger *ledger, int entrant, uint64_t seed, double score);

int heat_points(const struct heat *heat, int entrant);

// Both are sorted by their entrants. The tables are ended by NULL.
const struct table *const *ledger_tables(const struct ledger *ledger, struct arena *arena);
const struct pair *ledger_pairs(const struct ledger *ledger, struct arena *arena, size_t *count);
