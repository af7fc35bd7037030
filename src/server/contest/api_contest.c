// The routes about the contest as a whole: what it is, its settings, its game, and its queue.
#include <stdlib.h>

#include "base/json.h"
#include "schema/declaration_json.h"
#include "server/contest/api.h"
#include "server/contest/debug.h"
#include "server/contest/game.h"
#include "server/contest/lease.h"
#include "server/contest/locker.h"
#include "server/contest/season.h"
#include "server/form.h"
#include "server/maps.h"
#include "server/summary.h"
#include "store/failures.h"

// What is wrong with a language names the host's paths, and so is only for the admin.
static void write_languages(struct buffer *out, const struct visit *visit) {
    const json_t *languages = visit->server->contest->languages;
    buffer_text(out, ",\"languages\":[");
    for (size_t i = 0; i < json_array_size(languages); i++) {
        const json_t *language = json_array_get(languages, i);
        const char *problem = json_string_value(json_object_get(language, "problem"));
        json_open_object(out);
        json_member_text(out, "name", json_string_value(json_object_get(language, "name")));
        json_member_text(out, "entry", json_string_value(json_object_get(language, "entry")));
        json_member_text(out, "problem",
                         problem && !visit->caller.admin ? "it is not installed" : problem);
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
}

static void write_conditions(struct buffer *out, struct contest *contest, struct arena *arena) {
    struct conditions conditions;
    struct error shown_elsewhere;
    settings_apply(&contest->settings, &contest->edition->rules, arena, &conditions,
                   &shown_elsewhere);
    json_member_integer(out, "seats", conditions.seat_count);
    json_member_integer(out, "turn_ms", conditions.turn_ms);
    json_member_integer(out, "max_ticks", conditions.max_ticks);
    json_member_integer(out, "memory_mib", conditions.memory_mib);
    json_member_integer(out, "log_kib", conditions.log_kib);
    json_write_key(out, "options");
    buffer_text(out, conditions.options);
}

static void write_progress(struct buffer *out, const struct round *round) {
    json_write_key(out, "round");
    if (!round) {
        buffer_text(out, "null");
        return;
    }
    json_open_object(out);
    json_member_integer(out, "id", round->id);
    json_member_text(out, "status", ROUND_STATUS_NAMES[round->status]);
    json_member_integer(out, "total", round->total);
    json_member_integer(out, "finished", round->finished);
    buffer_byte(out, '}');
}

void handle_contest(struct visit *visit) {
    struct contest *contest = visit->server->contest;
    const struct contest_settings *settings = &contest->settings;
    struct buffer out = {0};
    json_open_object(&out);
    json_member_text(&out, "title", settings->title);
    json_member_text(&out, "game", contest->edition->name);
    json_member_text(&out, "version", contest->edition->version);
    declaration_write_strings(&out, "mods", contest->edition->mods);
    json_member_flag(&out, "game_uploaded", game_is_uploaded(contest));
    json_member_flag(&out, "uploads_open", settings->uploads_open);
    json_member_flag(&out, "connections_open", settings->connections_open);
    json_member_flag(&out, "leaderboard_hidden", settings->leaderboard_hidden);
    json_member_text(&out, "leaderboard_scope", settings->ranks_all_rounds ? "all" : "latest");
    json_member_flag(&out, "spectator_view", settings->spectator_view);
    json_member_integer(&out, "upload_mib", settings->upload_mib);
    json_member_date(&out, "next_round", settings->next_round_ms);
    write_conditions(&out, contest, visit->arena);
    write_languages(&out, visit);
    write_progress(&out, season_round(contest->season));
    buffer_byte(&out, '}');
    visit_reply_json(visit, 200, &out);
}

void handle_settings(struct visit *visit) {
    char *text = json_dumps(visit->server->contest->settings.json, JSON_COMPACT);
    exchange_respond(visit->exchange, 200, "application/json", span_of(text));
    free(text);
}

// All else that may be wrong with the change is left for settings_change to say.
static bool check_map(struct visit *visit, const struct edition *edition, struct error *error) {
    json_t *form = form_parse(visit->body, NULL, &(struct error){0});
    const json_t *options = json_object_get(form, "options");
    if (!options && json_object_get(form, "mods")) { // The map may have been a mod's.
        options = visit->server->contest->settings.options;
    }
    const char *map = json_string_value(json_object_get(options, "map"));
    bool known = !map || maps_check_name(visit->server, edition, map, error);
    json_decref(form);
    return known;
}

// The edition has the mods that the settings will have.
static void change_settings(struct visit *visit, struct edition *edition) {
    struct contest *contest = visit->server->contest;
    struct error error;
    if (!check_map(visit, edition, &error) ||
        !settings_change(&contest->settings, visit->body, &edition->rules, contest->store,
                         &error)) {
        visit_fail(visit, &error);
        return;
    }
    game_adopt(contest, edition, edition == contest->edition ? &contest->mistake : NULL);
    if (!contest->settings.connections_open) {
        debug_end(contest, -1, "the contest's admin has closed connections");
    }
    queue_stir(contest->queue);
    handle_settings(visit);
}

static void hear_mods(void *data, struct edition *edition, const struct error *failure) {
    struct visit *visit = data;
    if (edition) {
        change_settings(visit, edition);
    } else {
        visit_fail(visit, failure);
    }
    exchange_release(visit->exchange);
}

void handle_settings_change(struct visit *visit) {
    struct contest *contest = visit->server->contest;
    json_t *form = form_parse(visit->body, NULL, &(struct error){0});
    const char *mods[MODS_MAX_COUNT + 1];
    if (json_object_get(form, "mods") &&
        form_read_names(form, "mods", MODS_MAX_COUNT, mods, &(struct error){0})) {
        exchange_retain(visit->exchange);
        game_try_mods(contest, mods, hear_mods, visit);
    } else {
        change_settings(visit, contest->edition);
    }
    json_decref(form);
}

static void report_game(void *data, const char *report, const struct error *failure) {
    struct visit *visit = data;
    if (failure) {
        visit_fail(visit, failure);
    } else {
        const struct edition *edition = visit->server->contest->edition;
        struct buffer out = {0};
        json_open_object(&out);
        json_member_text(&out, "game", edition->name);
        json_member_text(&out, "version", edition->version);
        json_member_text(&out, "report", report);
        buffer_byte(&out, '}');
        visit_reply_json(visit, 200, &out);
    }
    exchange_release(visit->exchange);
}

void handle_game_upload(struct visit *visit) {
    exchange_retain(visit->exchange);
    game_take_upload(visit->server->contest, visit->body, report_game, visit);
}

void handle_game_drop(struct visit *visit) {
    exchange_retain(visit->exchange);
    game_drop_upload(visit->server->contest, report_game, visit);
}

static void write_warning(struct buffer *out, const char *subject, const struct error *cause) {
    if (cause->code != ERROR_NONE) {
        json_open_object(out);
        json_member_text(out, "subject", subject);
        json_member_text(out, "reason", cause->message);
        buffer_byte(out, '}');
    }
}

static void warn_of_fleet(struct buffer *out, const struct contest *contest) {
    struct error away = {0};
    struct error unlike = {0};
    if (fleet_check(contest->fleet, &away)) {
        leases_check(contest->queue, &away);
    }
    fleet_check_languages(contest->fleet, &unlike);
    write_warning(out, "jobs must wait", &away);
    write_warning(out, "the workers' languages differ", &unlike);
    write_warning(out, "no upload can run in a debug match", &contest->unconfined);
}

static void write_warnings(struct buffer *out, struct contest *contest, struct arena *arena) {
    struct error misfit = {0};
    settings_apply(&contest->settings, &contest->edition->rules, arena, &(struct conditions){0},
                   &misfit);
    bool confines = contest->fleet || contest->unconfined.code == ERROR_NONE;
    buffer_text(out, ",\"warnings\":[");
    write_warning(out, "no upload can run",
                  confines ? &contest->queue->hindrance : &contest->unconfined);
    write_warning(out, "the game's latest change is not in use", &contest->mistake);
    write_warning(out, "the mods are not in use", &contest->mods_misfit);
    write_warning(out, "a setting does not fit the game, and is not in use", &misfit);
    if (contest->fleet) {
        warn_of_fleet(out, contest);
    }
    buffer_byte(out, ']');
}

static void write_running(struct buffer *out, const struct visit *visit) {
    size_t count;
    struct room *const *rooms = rooms_list(visit->server->rooms, &count);
    buffer_text(out, ",\"running\":[");
    for (size_t i = 0, listed = 0; i < count && listed < MATCH_PAGE_SIZE; i++) {
        if (rooms[i]->match.purpose != PURPOSE_ROOM && rooms[i]->phase != PHASE_FINISHED) {
            json_write_comma(out);
            summary_write(out, &rooms[i]->match, rooms[i], visit);
            listed++;
        }
    }
    buffer_byte(out, ']');
}

void handle_queue(struct visit *visit) {
    struct contest *contest = visit->server->contest;
    struct buffer out = {0};
    json_open_object(&out);
    json_member_integer(&out, "workers",
                        contest->fleet ? contest->fleet->lanes
                                       : visit->server->settings.worker_count);
    json_member_integer(&out, "trials", queue_count(contest->queue, PURPOSE_TRIAL, -1));
    json_member_integer(&out, "tests", queue_count(contest->queue, PURPOSE_TEST, -1));
    json_member_integer(&out, "disk_bytes", locker_used_size(contest));
    write_warnings(&out, contest, visit->arena);
    write_running(&out, visit);
    buffer_byte(&out, '}');
    visit_reply_json(visit, 200, &out);
}

void handle_failures(struct visit *visit) {
    struct failures failures;
    struct error error;
    if (!store_list_failures(visit->server->store, visit->arena, &failures, &error)) {
        visit_fail(visit, &error);
        return;
    }
    struct buffer out = {0};
    buffer_byte(&out, '[');
    for (const struct failure *each = failures.items; each < failures.items + failures.count;
         each++) {
        json_open_object(&out);
        json_member_date(&out, "created", each->created_ms);
        json_member_text(&out, "subject", each->subject);
        json_member_text(&out, "reason", each->reason);
        json_member_text(&out, "match", each->match_id);
        buffer_byte(&out, '}');
    }
    buffer_byte(&out, ']');
    visit_reply_json(visit, 200, &out);
}
