#include "server/contest/rater.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "server/contest/season.h"
#include "store/leaderboard.h"

// While the rater works, only its thread may touch this.
struct study {
    const char *folder;
    char *game;
    int round, finished; // The round that is being played, or 0, and how far it had got.

    struct store *store;
    int64_t last_read; // A match's number.
    struct league *all, *latest;

    struct league_table all_table, latest_table;
    struct error failure;
    struct arena arena;
};

struct rater {
    struct contest *contest;
    struct study study;
    uv_work_t work;
    bool working, behind, spoilt;
    int64_t began_at, rests_until;
    atomic_bool stopped;
};

struct rater *rater_open(struct contest *contest) {
    struct rater *rater = memory_zeroed(sizeof *rater);
    rater->contest = contest;
    rater->work.data = rater;
    rater->spoilt = true;
    return rater;
}

static void forget(struct study *study) {
    league_free(study->all);
    league_free(study->latest);
    study->all = study->latest = NULL;
    study->last_read = 0;
}

void rater_stop(struct rater *rater) {
    rater->stopped = true;
}

void rater_close(struct rater *rater) {
    forget(&rater->study);
    store_close(rater->study.store);
    arena_free(&rater->study.arena);
    free(rater->study.game);
    free(rater);
}

static void add_to(struct league **league, const struct league_bout *bout) {
    *league = *league ? *league : league_create();
    league_add(*league, bout);
}

static bool read_bout(void *data, const struct league_bout *bout, bool of_game) {
    struct rater *rater = data;
    if (of_game) {
        add_to(&rater->study.all, bout);
    }
    if (bout->round == rater->study.round) {
        add_to(&rater->study.latest, bout);
    }
    return !rater->stopped;
}

static struct league_table rate(const struct league *league, struct arena *arena) {
    return league ? league_rate(league, arena) : (struct league_table){0};
}

static void work(uv_work_t *request) {
    struct rater *rater = request->data;
    struct study *study = &rater->study;
    study->failure.code = ERROR_NONE;
    study->store = study->store ? study->store : store_open_reader(study->folder, &study->failure);
    if (study->store &&
        store_read_bouts(study->store, study->game, study->round, &study->last_read, read_bout,
                         rater, &study->failure) &&
        !rater->stopped) {
        study->all_table = rate(study->all, &study->arena);
        study->latest_table = rate(study->latest, &study->arena);
    }
}

static bool save(struct contest *contest, const struct study *study, struct error *error) {
    struct store *store = contest->store;
    chart_erase(&contest->overall_chart);
    chart_erase(&contest->round_chart);
    if (!store_begin(store, error)) {
        return false;
    }
    bool written =
        store_save_standings(store, ALL_ROUNDS, &study->all_table, error) &&
        (!study->round || store_save_standings(store, study->round, &study->latest_table, error));
    return store_end(store, written, error);
}

static void hear_result(uv_work_t *request, int status) {
    (void)status;
    struct rater *rater = request->data;
    struct study *study = &rater->study;
    int64_t now = clock_now();
    rater->working = false;
    rater->rests_until = now + RATER_REST_FACTOR * (now - rater->began_at);
    if (rater->stopped) {
        return;
    }
    if (study->failure.code != ERROR_NONE) {
        server_log(rater->contest->server, "cannot rate: %s", study->failure.message);
        rater->spoilt = true;
        return;
    }
    rater->behind = rater->spoilt || !save(rater->contest, study, &study->failure);
    arena_free(&study->arena);
    const struct round *round = season_round(rater->contest->season);
    bool has_missed_end =
        round && round->finished >= round->total && study->finished < round->total;
    if (!rater->behind) {
        season_hear_rating(rater->contest->season, study->round, study->finished);
    }
    if (rater->spoilt || has_missed_end) {
        rater_attend(rater);
    }
}

static void begin(struct rater *rater, const struct round *round) {
    struct study *study = &rater->study;
    int id = round ? round->id : 0;
    if (rater->spoilt) {
        forget(study);
        free(study->game);
        study->game = strdup(rater->contest->edition->name);
    } else if (id != study->round) {
        league_free(study->latest);
        study->latest = NULL;
    }
    study->folder = rater->contest->folder;
    study->round = id;
    study->finished = round ? round->finished : 0;
    rater->spoilt = false;
    rater->working = true;
    rater->began_at = clock_now();
    uv_queue_work(rater->contest->server->loop, &rater->work, work, hear_result);
}

void rater_attend(struct rater *rater) {
    const struct study *study = &rater->study;
    const struct round *round = season_round(rater->contest->season);
    if (rater->stopped || !uv_is_active((uv_handle_t *)&rater->contest->pulse)) {
        return;
    }
    rater->spoilt = rater->spoilt || strcmp(study->game, rater->contest->edition->name) != 0;
    bool has_news = round && round->finished > (round->id == study->round ? study->finished : 0);
    bool urgent = rater->spoilt || (round && round->finished >= round->total);
    if (!rater->working &&
        (urgent || ((has_news || rater->behind) && clock_now() >= rater->rests_until))) {
        begin(rater, round);
    }
}

void rater_start_over(struct rater *rater) {
    rater->spoilt = true;
    rater_attend(rater);
}
