#include "server/contest/season_private.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "server/contest/draw.h"
#include "server/contest/rater.h"
#include "server/library.h"

enum {
    RESTORE_SLICE_MS = 5
};

struct season *season_open(struct contest *contest) {
    struct season *season = memory_zeroed(sizeof *season);
    season->contest = contest;
    return season;
}

static void put_away(struct season *season) {
    tournament_free(season->tournament);
    edition_release(season->edition);
    arena_free(&season->arena);
    *season = (struct season){season->contest, .is_loading = season->is_loading};
}

void season_close(struct season *season) {
    put_away(season);
    free(season);
}

const struct round *season_round(const struct season *season) {
    return season->round.id ? &season->round : NULL;
}

bool season_is_playing(const struct season *season) {
    return season->tournament && season->round.status == ROUND_RUNNING;
}

// It holds for this server even if it cannot be stored.
void season_pause(struct season *season, const char *note) {
    struct error ignored;
    season->round.status = ROUND_PAUSED;
    season->round.note = arena_string(&season->arena, note);
    store_update_round(season->contest->store, &season->round, &ignored);
    server_log(season->contest->server, "round %d is paused: %s", season->round.id, note);
}

// Meanwhile the round may have been cancelled, and another taken up.
static void hear_edition(void *data, struct edition *edition, const struct error *failure) {
    struct season *season = data;
    struct error error = failure ? *failure : (struct error){0};
    season->is_loading = false;
    if (!season->round.id || error.code == ERROR_BUSY ||
        (edition && strcmp(edition->version, season->round.version) != 0)) {
        return;
    }
    if (error.code == ERROR_SYSTEM && ++season->load_failures % QUEUE_ATTEMPTS != 0) {
        return; // The chore may have been killed. The next pulse tries again.
    }
    season->tournament = edition ? draw_tournament(&season->round, edition, &error) : NULL;
    if (season->tournament) {
        edition_retain(edition);
        season->edition = edition;
        queue_stir(season->contest->queue);
    } else {
        error_prefix(&error, "its game does not load: ");
        season_pause(season, error.message);
    }
}

static bool take_up_next(struct season *season, struct error *error) {
    struct store *store = season->contest->store;
    struct rounds open;
    if (!store_list_open_rounds(store, &season->arena, &open, error) || open.count == 0) {
        return false;
    }
    struct round *round = &season->round;
    *round = open.items[0];
    bool is_new = round->status == ROUND_WAITING;
    round->status = is_new ? ROUND_RUNNING : round->status;
    return store_list_entered(store, round->id, &season->arena, &season->entrants, error) &&
           season->entrants.count == round->entrant_count &&
           (!is_new || store_update_round(store, round, error));
}

void season_attend(struct season *season) {
    const struct round *round = &season->round;
    struct error ignored; // The next pulse tries again.
    if (!round->id && !take_up_next(season, &ignored)) {
        put_away(season);
    }
    if (round->id && round->status == ROUND_RUNNING && !season->tournament && !season->is_loading) {
        struct shelved game = {round->game, round->version, round->game_file, round->location,
                               round->bundled};
        season->is_loading = true;
        library_revive(season->contest->server->library, &game, hear_edition, season);
    }
}

void season_count(struct season *season, uint64_t pairing, const struct result *result) {
    double scores[FRAY_MAX_SEATS];
    bool counts = result->end != END_ABORTED;
    if (counts) {
        tournament_score_sides(result, scores);
    }
    tournament_report(season->tournament, pairing, counts ? scores : NULL);
    season->reported++;
}

// After a restart, the tournament is told again of each match that the store has.
static bool was_played(struct season *season, const struct pairing *pairing, struct arena *arena) {
    struct stored_match match;
    struct error error;
    arena_reset(arena);
    bool played = season->reported < season->round.finished &&
                  store_find_pairing(season->contest->store, season->round.id,
                                     (int64_t)pairing->number, arena, &match, &error) &&
                  match.result;
    if (played) {
        season_count(season, pairing->number, match.result);
    }
    return played;
}

void season_deal(struct season *season) {
    struct queue *queue = season->contest->queue;
    struct arena arena = {0};
    struct job job = {.kind = &ROUND_JOB};
    int64_t slice_end = clock_now() + RESTORE_SLICE_MS * CLOCK_MILLISECOND;
    while (tournament_next(season->tournament, &job.pairing)) {
        if (!was_played(season, &job.pairing, &arena)) {
            queue_add(queue, &job);
            break;
        }
        if (clock_now() > slice_end) {
            queue_stir(queue);
            break;
        }
    }
    arena_free(&arena);
}

static bool change_status(struct season *season, struct round round, enum round_status status,
                          struct error *error) {
    struct contest *contest = season->contest;
    bool is_present = round.id == season->round.id;
    bool ends = status >= ROUND_FINISHED;
    round.status = status == ROUND_RUNNING && !is_present ? ROUND_WAITING : status;
    round.ended_ms = ends ? clock_epoch_ms() : 0;
    round.note = NULL;
    if (!store_update_round(contest->store, &round, error)) {
        return false;
    }
    if (is_present && ends) {
        queue_withdraw_round(contest->queue);
        put_away(season);
    } else if (is_present) {
        season->round = round;
    }
    if (status == ROUND_CANCELLED && round.finished > 0) {
        rater_start_over(contest->rater);
    }
    season_attend(season);
    queue_stir(contest->queue);
    return true;
}

bool season_steer(struct season *season, int id, enum round_status status, struct error *error) {
    struct arena arena = {0};
    struct round round;
    bool steered =
        store_find_round(season->contest->store, id, &arena, &round, error) &&
        (round.status < ROUND_FINISHED ||
         error_set(error, ERROR_REFUSED, "round %d has ended already", id)) &&
        change_status(season, id == season->round.id ? season->round : round, status, error);
    arena_free(&arena);
    return steered;
}

void season_hear_rating(struct season *season, int id, int finished) {
    struct error ignored; // The rater is asked again.
    if (id && id == season->round.id && finished >= season->round.total) {
        change_status(season, season->round, ROUND_FINISHED, &ignored);
    }
}
