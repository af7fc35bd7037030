// One match of the round that is being played.
#include "server/contest/season_private.h"

#include <inttypes.h>

#include "base/clock.h"
#include "server/contest/lineup.h"
#include "server/contest/rater.h"
#include "server/contest/vetting.h"

static void line_up(const struct job *job, struct order *order, struct arena *arena) {
    const struct season *season = job->contest->season;
    lineup_begin(order, PURPOSE_ROUND, season->edition, &season->round.conditions);
    order->seed = arena_format(arena, "%s/%" PRIu64, season->round.seed, job->pairing.seed);
    order->round = season->round.id;
    order->pairing = (int64_t)job->pairing.number;
    for (int side = 0; side < lineup_side_count(order); side++) {
        int entrant = job->pairing.entrants[side];
        if (entrant != TOURNAMENT_STAND_IN) {
            lineup_seat(order, side, job->contest, &season->entrants.items[entrant], arena);
        }
    }
}

static const char *describe(const struct job *job, struct arena *arena) {
    struct order order;
    line_up(job, &order, arena);
    const char *text = arena_format(arena, "round %d, match %" PRId64, order.round, order.pairing);
    for (int seat = 1; seat <= lineup_side_count(&order); seat++) {
        text = arena_format(arena, "%s%s%s", text, seat == 1 ? ", " : " against ",
                            order.seats[seat].name ? order.seats[seat].name : "house");
    }
    return text;
}

static bool prepare(struct job *job, struct order *order, struct arena *arena,
                    struct error *error) {
    line_up(job, order, arena);
    return vetting_policy(job->contest, order->edition, arena, &order->scripts, error);
}

// Each is picked with the chance that leaves exactly as many as are wanted, all equally likely.
static bool is_picked(const struct round *round) {
    struct random_key key = random_key_of(round->seed);
    struct random random;
    random_start(&random, &key, UINT64_MAX - (uint64_t)round->finished);
    return (int)random_below(&random, (uint64_t)(round->total - round->finished)) <
           round->to_record - round->recorded;
}

// Inside the transaction that has stored the match, which it ends.
static bool commit(struct job *job, const struct result *result, bool recorded, bool written,
                   struct error *error) {
    struct season *season = job->contest->season;
    struct store *store = job->contest->store;
    struct round round = season->round;
    round.finished++;
    round.aborted += result->end == END_ABORTED;
    round.recorded += recorded;
    if (!store_end(store, written && store_update_round(store, &round, error), error)) {
        return false;
    }
    season->round = round;
    season_count(season, job->pairing.number, result);
    if (round.finished >= round.total) {
        rater_attend(job->contest->rater);
    }
    return true;
}

// The replay of a match that the game has aborted is always kept, for its author.
static bool keep(struct job *job, struct room *room, struct error *error) {
    const struct result *result = room->match.result;
    bool picked = is_picked(&job->contest->season->round);
    if (!store_begin(job->contest->store, error)) {
        return false;
    }
    bool written = room_keep(room, picked || result->end == END_ABORTED, error);
    return room_settle(room, commit(job, result, picked && room->match.recorded, written, error));
}

static bool write_off(struct job *job) {
    struct arena arena = {0};
    struct order order;
    struct result result;
    struct error error;
    line_up(job, &order, &arena);
    struct stored_match match = order_describe(&order, &arena);
    result_of_abort(&result, match.seat_count, match.team_count, 0, ROOM_HOST_FAULT);
    result.host_failed = true;
    match.result = &result;
    match.status = STATUS_ABORTED;
    match.ended_ms = clock_epoch_ms();
    struct store *store = job->contest->store;
    bool kept = store_begin(store, &error) &&
                commit(job, &result, false, store_add_match(store, &match, &error), &error);
    arena_free(&arena);
    return kept;
}

// A broken host must not cost matches, and one bad match must not stop a round for good.
static bool give_up(struct job *job, const struct error *cause) {
    if (job->attempts > QUEUE_ATTEMPTS) {
        return write_off(job);
    }
    queue_exhaust_round(job->contest->queue);
    struct arena arena = {0};
    season_pause(job->contest->season,
                 arena_format(&arena, "the host has failed one match %d times: %s", QUEUE_ATTEMPTS,
                              cause->message));
    arena_free(&arena);
    return false;
}

const struct job_kind ROUND_JOB = {PURPOSE_ROUND, describe, prepare, keep, give_up};
