#include "server/contest/draw.h"

#include "base/clock.h"
#include "base/date.h"
#include "match/teams.h"
#include "server/contest/season.h"
#include "server/contest/vetting.h"
#include "server/library.h"

struct tournament *draw_tournament(const struct round *round, const struct edition *edition,
                                   struct error *error) {
    int teams = teams_count_in_json(&edition->rules, round->conditions.options,
                                    round->conditions.seat_count);
    struct tournament_setup setup = {
        .format = format_find(round->format, error),
        .entrant_count = round->entrant_count,
        .side_count = teams > 0 ? teams : round->conditions.seat_count,
        .amount = round->amount,
        .seed = round->seed,
    };
    return setup.format ? tournament_create(&setup, error) : NULL;
}

static bool count_matches(struct round *round, const struct edition *edition, int record,
                          struct error *error) {
    struct tournament *tournament =
        round->entrant_count > 0 ? draw_tournament(round, edition, error) : NULL;
    if (!tournament && round->entrant_count < 2) {
        return error_set(error, ERROR_REFUSED,
                         "too few for a round: %s has an upload that has passed its trial",
                         round->entrant_count ? "only one participant" : "no participant");
    }
    if (!tournament) {
        return false;
    }
    round->amount = tournament_schedule(tournament)->amount;
    round->total = (int)tournament_schedule(tournament)->total;
    round->to_record = record == RECORD_ALL || record > round->total ? round->total : record;
    tournament_free(tournament);
    return true;
}

static bool check_backlog(struct contest *contest, int most, struct arena *arena,
                          struct error *error) {
    struct rounds open;
    return store_list_open_rounds(contest->store, arena, &open, error) &&
           (open.count <= most ||
            error_set(error, ERROR_REFUSED, "round %d has not ended%s", open.items[0].id,
                      open.count > 1 ? ", and more wait behind it" : ""));
}

bool draw_round(struct contest *contest, const struct round_wish *wish, struct arena *arena,
                struct round *round, struct error *error) {
    const struct edition *edition = contest->edition;
    struct uploads entrants;
    if (!contest_check_work(contest, 0, error) ||
        !check_backlog(contest, DRAW_MAX_OPEN_ROUNDS - 1, arena, error) ||
        !vetting_check(contest, arena, error) ||
        !store_list_current(contest->store, arena, &entrants, error)) {
        return false;
    }
    char *seed = arena_allocate(arena, DRAW_SEED_SIZE + 1);
    secret_make(seed, DRAW_SEED_SIZE);
    *round = (struct round){
        .created_ms = clock_epoch_ms(),
        .format = wish->format->name,
        .amount = wish->amount,
        .seed = seed,
        .entrant_count = entrants.count,
        .game = edition->name,
        .version = edition->version,
        .game_file = library_shelved(edition).file,
        .location = edition->location,
        .bundled = edition->bundled,
    };
    settings_apply(&contest->settings, &edition->rules, arena, &round->conditions, error);
    return count_matches(round, edition, wish->record, error) &&
           store_add_round(contest->store, round, &entrants, error);
}

// Times that passed while the server was down are skipped.
static bool move_schedule_on(struct contest *contest, struct arena *arena, struct error *error) {
    struct contest_settings *settings = &contest->settings;
    int64_t period = settings->round_every_minutes * INT64_C(60000);
    int64_t late = clock_epoch_ms() - settings->next_round_ms;
    const char *change =
        period ? arena_format(arena, "{\"next_round\":\"%s\"}",
                              date_of(settings->next_round_ms + (late / period + 1) * period).text)
               : "{\"next_round\":null}";
    return settings_change(settings, span_of(change), &contest->edition->rules, contest->store,
                           error);
}

// One transaction holds both the round and the next time, so a crash neither loses nor repeats it.
void draw_if_due(struct contest *contest) {
    const struct contest_settings *settings = &contest->settings;
    struct arena arena = {0};
    struct round round;
    struct error error;
    if (!settings->next_round_ms || clock_epoch_ms() < settings->next_round_ms ||
        !store_begin(contest->store, &error)) {
        return;
    }
    if (!check_backlog(contest, 0, &arena, &error) ||
        !draw_round(contest, &settings->round, &arena, &round, &error)) {
        contest_report(contest, "a scheduled round was skipped", error.message, NULL);
    }
    store_end(contest->store, move_schedule_on(contest, &arena, &error), &error);
    arena_free(&arena);
}
