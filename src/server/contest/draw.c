#include "server/contest/draw.h"

#include "base/clock.h"
#include "base/date.h"
#include "match/teams.h"
#include "server/contest/season.h"
#include "server/contest/vetting.h"
#include "server/library.h"

static const int64_t MINUTE_MS = 60000;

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

// To its first time after now. Those that passed while the server was down are skipped.
static bool move_schedule(struct contest *contest, int64_t now, struct arena *arena,
                          struct error *error) {
    struct contest_settings *settings = &contest->settings;
    int64_t period = settings->round_every_minutes * MINUTE_MS;
    const char *change = "{\"next_round\":null}";
    if (period) {
        int64_t since_last = ((now - settings->next_round_ms) % period + period) % period;
        change =
            arena_format(arena, "{\"next_round\":\"%s\"}", date_of(now - since_last + period).text);
    }
    return settings_change(settings, span_of(change), &contest->edition->rules, contest->store,
                           error);
}

// On a full disk it waits. For any other obstacle it is skipped.
static bool draw_or_skip(struct contest *contest, struct arena *arena, struct error *error) {
    struct round round;
    if (check_backlog(contest, 0, arena, error) &&
        draw_round(contest, &contest->settings.round, arena, &round, error)) {
        return true;
    }
    if (error->code != ERROR_FULL) {
        contest_report(contest, "a scheduled round was skipped", error->message, NULL);
    }
    return error->code != ERROR_FULL;
}

// One transaction holds both the round and the next time, so a crash neither loses nor repeats it.
static void draw_scheduled(struct contest *contest, int64_t now, struct arena *arena) {
    struct error error;
    if (!store_begin(contest->store, &error)) {
        return;
    }
    struct contest_settings before = contest->settings;
    json_incref(before.json);
    bool written =
        draw_or_skip(contest, arena, &error) && move_schedule(contest, now, arena, &error);
    bool kept = store_end(contest->store, written, &error);
    settings_free(kept ? &before : &contest->settings);
    contest->settings = kept ? contest->settings : before;
}

// A clock that was wrong may have moved the schedule years ahead. A small step back is only waited
// for, as it would repeat a round.
static bool has_left_schedule_behind(const struct contest *contest, int64_t now) {
    const struct contest_settings *settings = &contest->settings;
    int64_t reach = 2 * MINUTE_MS * settings->round_every_minutes;
    return reach && settings->next_round_ms - contest->pulse_date_ms <= reach &&
           settings->next_round_ms - now > reach;
}

void draw_if_due(struct contest *contest) {
    struct arena arena = {0};
    int64_t now = clock_epoch_ms();
    if (has_left_schedule_behind(contest, now)) {
        move_schedule(contest, now, &arena, &(struct error){0});
    } else if (contest->settings.next_round_ms && now >= contest->settings.next_round_ms) {
        draw_scheduled(contest, now, &arena);
    }
    contest->pulse_date_ms = now;
    arena_free(&arena);
}
