// Tournaments between made-up entrants, whose results follow from the match's number alone.
#pragma once

#include <math.h>
#include <stdlib.h>

#include "contest/standings.h"
#include "unit.h"

static const struct format *const FORMATS[] = {&ROUND_ROBIN_FORMAT, &BRACKET_FORMAT,
                                               &LADDER_FORMAT};

// An entrant scores its strength plus Gumbel noise, which makes each pair obey Bradley-Terry.
struct world {
    const char *seed;
    const double *strengths; // NULL if all are equal.
    double grain;            // If not 0, scores are rounded down to this, which makes draws.
    bool luck_by_seed;       // An entrant has the same luck in all matches of a seed.
    int abort_one_in;        // Or 0.
};

struct played {
    struct pairing pairing;
    bool counts;
    double scores[FRAY_MAX_SEATS];
};

static inline struct played world_play(const struct world *world, const struct pairing *pairing,
                                       int side_count) {
    struct played played = {*pairing, .counts = true};
    struct random_key key = random_key_of(world->seed);
    struct random random;
    for (int side = 0; side < side_count; side++) {
        int entrant = pairing->entrants[side];
        uint64_t occasion = world->luck_by_seed ? pairing->seed : pairing->number;
        random_start(&random, &key,
                     occasion << 20 | (uint64_t)(entrant >= 0 ? entrant + FRAY_MAX_SEATS : side));
        double strength = world->strengths && entrant >= 0 ? world->strengths[entrant] : 0;
        double score = strength - log(-log(random_fraction(&random)));
        played.scores[side] = world->grain > 0 ? floor(score / world->grain) : score;
    }
    random_start(&random, &key, pairing->number);
    played.counts =
        !world->abort_one_in || random_below(&random, (uint64_t)world->abort_one_in) > 0;
    return played;
}

static inline struct tournament *create(const struct tournament_setup *setup) {
    struct error error;
    struct tournament *tournament = tournament_create(setup, &error);
    if (!tournament) {
        FAIL("%s", error.message);
    }
    return tournament;
}

static inline void report(struct tournament *tournament, const struct played *played) {
    assert_true(tournament_report(tournament, played->pairing.number,
                                  played->counts ? played->scores : NULL));
}

// Keeps up to `workers` matches out, and reports a random one of them at a time. Each is appended
// to `history`, unless that is NULL.
static inline struct tournament *play_all(const struct tournament_setup *setup,
                                          const struct world *world, size_t workers,
                                          struct buffer *history) {
    struct tournament *tournament = create(setup);
    struct random random = seeded("the order of results");
    struct pairing *out = memory_zeroed(workers * sizeof *out);
    for (size_t count = 0;;) {
        while (count < workers && tournament_next(tournament, &out[count])) {
            count++;
        }
        if (count == 0) {
            break;
        }
        struct pairing *chosen = &out[random_below(&random, count)];
        struct played played = world_play(world, chosen, setup->side_count);
        *chosen = out[--count];
        report(tournament, &played);
        if (history) {
            buffer_append(history, &played, sizeof played);
        }
    }
    free(out);
    return tournament;
}
