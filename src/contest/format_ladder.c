// A ladder: round after round, entrants meet those whose Elo rating is near their own, until each
// has played at least `amount` matches.
//
// A round is paired by the ratings of some rounds ago. So several can be played at once, and the
// pairing is still the same however many workers there are. Elo only pairs: it ranks nobody.
#include "contest/format.h"

#include <stdlib.h>

#include "fray/math.h"

enum {
    ELO_SCALE = 400,    // The lead at which the odds are ten to one.
    ELO_STEP = 32,      // The most that one match can move a rating.
    ELO_JITTER = 200,   // Up to this is added for pairing, so that neighbours vary.
    LEAST_LAG = 2,      // Rounds.
    LAG_SHARE = 10,     // The lag is a tenth of all rounds,
    LAG_MATCHES = 8192, // or as many as hold this many matches, if that is fewer.
};

struct rung {
    int entrant;
    double height;       // What it was paired by.
    int matches, points; // Of its heat, once that is over.
};

struct round {
    struct rung *rungs; // Table by table, and then those with a bye.
    int settled;        // Tables.
};

struct ladder {
    int table_count, playing; // In a round.
    uint64_t round_count, lag;
    struct round *rounds; // The latest `lag` of them.
    double *ratings;
    const int *rota;
    int *entrants; // Room to work in.
    uint64_t dealt;
};

static uint64_t choose_lag(uint64_t round_count, uint64_t matches_each) {
    uint64_t lag = round_count / LAG_SHARE;
    lag = lag < LAG_MATCHES / matches_each ? lag : LAG_MATCHES / matches_each;
    return lag > LEAST_LAG ? lag : LEAST_LAG;
}

static void open_ladder(struct schedule *schedule) {
    struct arena *arena = &schedule->arena;
    struct ladder *ladder = ARENA_ARRAY(arena, struct ladder, 1);
    size_t count = (size_t)schedule->entrant_count;
    schedule->own = ladder;
    schedule->amount = schedule->amount ? schedule->amount : FORMAT_USUAL_MATCHES;
    ladder->table_count = schedule->entrant_count / schedule->width;
    ladder->playing = ladder->table_count * schedule->width;

    uint64_t heats_each = divide_up((uint64_t)schedule->amount, (uint64_t)schedule->side_count);
    uint64_t round_matches = (uint64_t)ladder->table_count * (uint64_t)schedule->side_count;
    ladder->round_count = divide_up(heats_each * count, (uint64_t)ladder->playing);
    schedule->total = ladder->round_count * round_matches;
    ladder->lag = choose_lag(ladder->round_count, round_matches);
    ladder->rounds = ARENA_ARRAY(arena, struct round, ladder->lag);
    for (uint64_t i = 0; i < ladder->lag; i++) {
        ladder->rounds[i].rungs = ARENA_ARRAY(arena, struct rung, count);
    }
    ladder->ratings = ARENA_ARRAY(arena, double, count);
    ladder->entrants = ARENA_ARRAY(arena, int, count);
    ladder->rota = schedule_draw_rota(schedule);
}

static void update_ratings(double *ratings, const struct rung *rungs, int width) {
    double surprises[FRAY_MAX_SEATS];
    for (int i = 0; i < width; i++) {
        surprises[i] = (double)rungs[i].points / LEDGER_POINTS;
    }
    for (int i = 0; i < width; i++) {
        for (int j = i + 1; j < width; j++) {
            double lead = ratings[rungs[i].entrant] - ratings[rungs[j].entrant];
            double expected = rungs[i].matches / (1 + fray_pow(10, -lead / ELO_SCALE));
            surprises[i] -= expected;
            surprises[j] -= rungs[i].matches - expected;
        }
    }
    for (int i = 0; i < width; i++) {
        ratings[rungs[i].entrant] += ELO_STEP * surprises[i] / (width - 1);
    }
}

static int compare_rungs(const void *first, const void *second) {
    const struct rung *left = first;
    const struct rung *right = second;
    if (left->height != right->height) {
        return left->height > right->height ? -1 : 1;
    }
    return left->entrant - right->entrant;
}

static void pair_round(struct schedule *schedule, struct round *round, uint64_t number) {
    struct ladder *ladder = schedule->own;
    struct random random;
    schedule_start_lot(schedule, LOT_TABLES, number, &random);
    schedule_follow_rota(schedule, ladder->rota, number, schedule->entrant_count - ladder->playing,
                         ladder->entrants);
    for (int i = 0; i < schedule->entrant_count; i++) {
        int entrant = ladder->entrants[i];
        double height = ladder->ratings[entrant] + ELO_JITTER * random_fraction(&random);
        round->rungs[i] = (struct rung){entrant, .height = height};
    }
    qsort(round->rungs, (size_t)ladder->playing, sizeof *round->rungs, compare_rungs);
    round->settled = 0;
}

// It takes the place of the oldest round, which must be over and now moves the ratings.
static bool begin_round(struct schedule *schedule, struct round *round, uint64_t number) {
    struct ladder *ladder = schedule->own;
    bool replaces = number >= ladder->lag;
    if (number == ladder->round_count || (replaces && round->settled < ladder->table_count)) {
        return false;
    }
    for (int i = 0; replaces && i < ladder->playing; i += schedule->width) {
        update_ratings(ladder->ratings, &round->rungs[i], schedule->width);
    }
    pair_round(schedule, round, number);
    return true;
}

static struct rung *rungs_of(const struct ladder *ladder, const struct round *round,
                             const struct heat *heat) {
    return &round->rungs[heat->number % (uint64_t)ladder->table_count * (uint64_t)heat->width];
}

static bool deal(struct schedule *schedule, struct heat *heat, void **note) {
    struct ladder *ladder = schedule->own;
    uint64_t number = ladder->dealt / (uint64_t)ladder->table_count;
    struct round *round = &ladder->rounds[number % ladder->lag];
    if (ladder->dealt % (uint64_t)ladder->table_count == 0 &&
        !begin_round(schedule, round, number)) {
        return false;
    }
    heat->number = ladder->dealt++;
    heat->seed = heat->number;
    const struct rung *rungs = rungs_of(ladder, round, heat);
    for (int i = 0; i < heat->width; i++) {
        heat->entrants[i] = rungs[i].entrant;
    }
    *note = round;
    return true;
}

static void settle(struct schedule *schedule, const struct heat *heat, void *note) {
    const struct ladder *ladder = schedule->own;
    struct round *round = note;
    struct rung *rungs = rungs_of(ladder, round, heat);
    for (int i = 0; i < heat->width; i++) {
        rungs[i].matches = heat->counted;
        rungs[i].points = heat_points(heat, rungs[i].entrant);
    }
    if (++round->settled == ladder->table_count) {
        for (int i = ladder->playing; i < schedule->entrant_count; i++) {
            schedule->careers[round->rungs[i].entrant].byes++;
        }
    }
}

const struct format LADDER_FORMAT = {
    .name = "ladder",
    .open = open_ladder,
    .deal = deal,
    .settle = settle,
};
