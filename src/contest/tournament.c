#include "contest/tournament.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    BUCKET_COUNT = 4096
};

// A heat that has been dealt and is not over.
struct open_heat {
    struct open_heat *next; // In its bucket, or among the spare ones.
    void *note;
    int handed_out, reported;
    uint64_t reported_turns; // A bit for each.
    struct heat heat;

    // By side, in the first match: a place in the heat. Those past its width are stand-ins.
    int seating[FRAY_MAX_SEATS];
};

struct tournament {
    const struct format *format;
    struct schedule schedule;
    struct ledger ledger;
    struct open_heat *dealing; // The one whose matches are being handed out, or NULL.
    struct open_heat *spare;
    struct open_heat *buckets[BUCKET_COUNT]; // By number.
};

int tournament_usual_seats(const fray_game *game) {
    int step = game->teams > 0 ? game->teams : 1;
    int least = game->players.min > 1 || game->teams > 0 ? game->players.min : 2;
    int even = (least + step - 1) / step * step;
    return even < game->players.max ? even : game->players.max;
}

static bool check_entrant_count(const struct tournament_setup *setup, struct error *error) {
    if (setup->entrant_count < (setup->side_count > 1 ? 2 : 1)) {
        return error_set(error, ERROR_USAGE, "a tournament needs at least two players");
    }
    return setup->entrant_count <= TOURNAMENT_MAX_ENTRANTS ||
           error_set(error, ERROR_USAGE, "a tournament is for at most %d players, not %d",
                     TOURNAMENT_MAX_ENTRANTS, setup->entrant_count);
}

struct tournament *tournament_create(const struct tournament_setup *setup, struct error *error) {
    if (!check_entrant_count(setup, error)) {
        return NULL;
    }
    struct tournament *tournament = memory_zeroed(sizeof *tournament);
    tournament->format = setup->side_count > 1 ? setup->format : &ROUND_ROBIN_FORMAT;
    ledger_open(&tournament->ledger, setup->entrant_count);
    tournament->schedule = (struct schedule){
        .entrant_count = setup->entrant_count,
        .side_count = setup->side_count,
        .width =
            setup->side_count < setup->entrant_count ? setup->side_count : setup->entrant_count,
        .key = random_key_of(setup->seed),
        .careers = tournament->ledger.careers,
        .amount = setup->amount,
    };
    tournament->format->open(&tournament->schedule);
    if (tournament->schedule.total > TOURNAMENT_MAX_MATCHES) {
        error_set(error, ERROR_USAGE,
                  "that would take over %d matches; ask for fewer, or for a ladder",
                  TOURNAMENT_MAX_MATCHES);
        tournament_free(tournament);
        return NULL;
    }
    return tournament;
}

void tournament_free(struct tournament *tournament) {
    if (tournament) {
        arena_free(&tournament->schedule.arena);
        ledger_close(&tournament->ledger);
        free(tournament);
    }
}

const struct schedule *tournament_schedule(const struct tournament *tournament) {
    return &tournament->schedule;
}

const struct ledger *tournament_ledger(const struct tournament *tournament) {
    return &tournament->ledger;
}

// The seats are drawn, as a rotation alone would give everybody the same neighbours on each seed.
static void seat_heat(const struct schedule *schedule, struct open_heat *open) {
    heat_sort(&open->heat);
    for (int side = 0; side < schedule->side_count; side++) {
        open->seating[side] = side;
    }
    schedule_shuffle(schedule, LOT_SEATS, open->heat.number, open->seating, schedule->side_count);
}

static struct open_heat *deal_heat(struct tournament *tournament) {
    struct schedule *schedule = &tournament->schedule;
    if (!tournament->spare) {
        tournament->spare = ARENA_ARRAY(&schedule->arena, struct open_heat, 1);
    }
    struct open_heat *open = tournament->spare;
    *open = (struct open_heat){
        open->next, .heat = {.match_count = schedule->side_count, .width = schedule->width}};
    if (!tournament->format->deal(schedule, &open->heat, &open->note)) {
        return NULL;
    }
    seat_heat(schedule, open);
    struct open_heat **bucket = &tournament->buckets[open->heat.number % BUCKET_COUNT];
    tournament->spare = open->next;
    open->next = *bucket;
    *bucket = open;
    return open;
}

// Who plays each side, after the seats have been turned so many times.
static void list_sides(const struct open_heat *open, int turn, int side_count, int *entrants) {
    for (int side = 0; side < side_count; side++) {
        int place = open->seating[(side + turn) % side_count];
        entrants[side] =
            place < open->heat.width ? open->heat.entrants[place] : TOURNAMENT_STAND_IN;
    }
}

bool tournament_next(struct tournament *tournament, struct pairing *pairing) {
    struct open_heat *open = tournament->dealing ? tournament->dealing : deal_heat(tournament);
    if (!open) {
        return false;
    }
    const struct heat *heat = &open->heat;
    int side_count = tournament->schedule.side_count;
    int turn = open->handed_out++;
    pairing->number = heat->number * (uint64_t)side_count + (uint64_t)turn + 1;
    pairing->seed = heat->seed + 1;
    list_sides(open, turn, side_count, pairing->entrants);
    tournament->dealing = open->handed_out < heat->match_count ? open : NULL;
    return true;
}

static void count_match(struct tournament *tournament, struct open_heat *open, int turn,
                        const double *scores) {
    struct heat *heat = &open->heat;
    int side_count = tournament->schedule.side_count;
    if (side_count == 1) {
        ledger_add_score(&tournament->ledger, heat->entrants[0], heat->seed, scores[0]);
        return;
    }
    int entrants[FRAY_MAX_SEATS];
    list_sides(open, turn, side_count, entrants);
    ledger_add_sides(&tournament->ledger, heat, entrants, scores, side_count);
}

static void count_lead(struct ledger *ledger, const struct heat *heat) {
    int leader = 0;
    bool alone = true;
    for (int place = 1; place < heat->width; place++) {
        if (heat->points[place] >= heat->points[leader]) {
            alone = heat->points[place] > heat->points[leader];
            leader = place;
        }
    }
    ledger->careers[heat->entrants[leader]].leads += alone;
}

static void close_heat(struct tournament *tournament, struct open_heat **link) {
    struct open_heat *open = *link;
    if (open->heat.counted == tournament->schedule.side_count) {
        count_lead(&tournament->ledger, &open->heat);
    }
    if (tournament->format->settle) {
        tournament->format->settle(&tournament->schedule, &open->heat, open->note);
    }
    *link = open->next;
    open->next = tournament->spare;
    tournament->spare = open;
}

bool tournament_report(struct tournament *tournament, uint64_t number, const double *scores) {
    uint64_t heat_number = (number - 1) / (uint64_t)tournament->schedule.side_count;
    int turn = (int)((number - 1) % (uint64_t)tournament->schedule.side_count);
    struct open_heat **link = &tournament->buckets[heat_number % BUCKET_COUNT];
    while (*link && (*link)->heat.number != heat_number) {
        link = &(*link)->next;
    }
    struct open_heat *open = *link;
    if (!open || turn >= open->handed_out || open->reported_turns >> turn & 1) {
        return false;
    }
    open->reported_turns |= UINT64_C(1) << turn;
    if (scores) {
        count_match(tournament, open, turn, scores);
    }
    if (++open->reported == open->heat.match_count) {
        close_heat(tournament, link);
    }
    return true;
}

void tournament_score_sides(const struct result *result, double *scores) {
    int side_count = result->team_count > 0 ? result->team_count : result->seat_count;
    for (int i = 0; i < result->seat_count; i++) {
        double score = result->seats[i + 1].score;
        double *side = &scores[i % side_count];
        if (side_count == 1) {
            *side = (i > 0 ? *side : 0) + score / result->seat_count;
        } else if (i < side_count || score > *side) {
            *side = score;
        }
    }
}
