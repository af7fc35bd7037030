// /api/rounds: the admin starts rounds, follows them, and steers them.
#include "base/clock.h"
#include "base/json.h"
#include "server/contest/api.h"
#include "server/contest/draw.h"
#include "server/contest/season.h"
#include "server/form.h"

enum {
    STRIP_SLICE_MS = 2
};

// The season knows of a pause that could not be stored.
static void write_round(struct buffer *out, const struct visit *visit, const struct round *round) {
    const struct round *playing = season_round(visit->server->contest->season);
    const struct round *latest = playing && playing->id == round->id ? playing : round;
    json_open_object(out);
    json_member_integer(out, "id", round->id);
    json_member_text(out, "status", ROUND_STATUS_NAMES[latest->status]);
    json_member_text(out, "note", latest->note);
    json_member_text(out, "format", round->format);
    json_member_integer(out, "matches", round->amount);
    json_member_integer(out, "entrants", round->entrant_count);
    json_member_integer(out, "total", round->total);
    json_member_integer(out, "finished", round->finished);
    json_member_integer(out, "aborted", round->aborted);
    json_member_integer(out, "recorded", round->recorded);
    json_member_text(out, "game", round->game);
    json_member_text(out, "version", round->version);
    json_member_date(out, "created", round->created_ms);
    json_member_date(out, "ended", round->ended_ms);
    buffer_byte(out, '}');
}

static void reply_with(struct visit *visit, bool done, int id, struct error *error) {
    struct round round;
    struct buffer out = {0};
    bool found = done && store_find_round(visit->server->store, id, visit->arena, &round, error);
    if (found) {
        write_round(&out, visit, &round);
    }
    visit_conclude(visit, found, &out, error);
}

void handle_rounds(struct visit *visit) {
    const char *asked = request_parameter(visit->request, "before");
    int before = INT32_MAX;
    struct rounds list;
    struct error error;
    struct buffer out = {0};
    bool read = (!asked || visit_read_id(asked, "round", &before, &error)) &&
                store_list_rounds(visit->server->store, before, visit->arena, &list, &error);
    buffer_byte(&out, '[');
    for (int i = 0; read && i < list.count; i++) {
        write_round(&out, visit, &list.items[i]);
    }
    buffer_byte(&out, ']');
    visit_conclude(visit, read, &out, &error);
}

void handle_round(struct visit *visit) {
    int id;
    struct error error;
    bool valid = visit_read_id(visit->parts[0], "round", &id, &error);
    reply_with(visit, valid, id, &error);
}

void handle_round_create(struct visit *visit) {
    struct contest *contest = visit->server->contest;
    struct round_wish wish = contest->settings.round;
    struct round round = {0};
    struct error error;
    json_t *form = form_parse(visit->body, FRAY_STRINGS("format", "matches", "record"), &error);
    wish.amount = form_member(form, "format") ? 0 : wish.amount; // What it counts is the format's.
    bool drawn = form && settings_read_wish(form, &wish, &error) &&
                 draw_round(contest, &wish, visit->arena, &round, &error);
    json_decref(form);
    season_attend(contest->season);
    reply_with(visit, drawn, round.id, &error);
}

void handle_round_steer(struct visit *visit) {
    static const enum round_status STATUSES[] = {ROUND_RUNNING, ROUND_PAUSED, ROUND_CANCELLED};
    int id = 0;
    int choice;
    struct error error;
    json_t *form = form_parse(visit->body, FRAY_STRINGS("status"), &error);
    bool steered =
        form && visit_read_id(visit->parts[0], "round", &id, &error) &&
        form_read_choice(form_member(form, "status"), "status",
                         FRAY_STRINGS("running", "paused", "cancelled"), 3, &choice, &error) &&
        season_steer(visit->server->contest->season, id, STATUSES[choice], &error);
    json_decref(form);
    reply_with(visit, steered, id, &error);
}

// Removing a round's replays, a few in each turn of the loop. It lives in the visit's arena.
struct stripping {
    struct visit *visit;
    int round;
    int64_t match_number;
    uv_idle_t idle;
};

static bool strip_for_a_moment(struct stripping *stripping, struct error *error) {
    struct server *server = stripping->visit->server;
    if (server->stopping) {
        return error_set(error, ERROR_BUSY, "the server is stopping");
    }
    if (!store_begin(server->store, error)) {
        return false;
    }
    int64_t deadline = clock_now() + STRIP_SLICE_MS * CLOCK_MILLISECOND;
    bool written;
    do {
        written =
            store_strip_next(server->store, stripping->round, &stripping->match_number, error);
    } while (written && stripping->match_number && clock_now() < deadline);
    return store_end(server->store, written, error);
}

static void release(uv_handle_t *idle) {
    exchange_release(((struct stripping *)idle->data)->visit->exchange);
}

static void strip(uv_idle_t *idle) {
    struct stripping *stripping = idle->data;
    struct error error;
    bool going = strip_for_a_moment(stripping, &error);
    if (!going || !stripping->match_number) {
        reply_with(stripping->visit, going, stripping->round, &error);
        uv_close((uv_handle_t *)idle, release);
    }
}

void handle_round_strip(struct visit *visit) {
    struct round round;
    struct error error;
    int id;
    if (!visit_read_id(visit->parts[0], "round", &id, &error) ||
        !store_find_round(visit->server->store, id, visit->arena, &round, &error)) {
        visit_fail(visit, &error);
    } else if (round.status < ROUND_FINISHED) {
        visit_refuse(visit, 409, "round %d has not ended", id);
    } else {
        struct stripping *stripping = ARENA_ARRAY(visit->arena, struct stripping, 1);
        *stripping = (struct stripping){visit, id, .idle.data = stripping};
        exchange_retain(visit->exchange);
        uv_idle_init(visit->server->loop, &stripping->idle);
        uv_idle_start(&stripping->idle, strip);
    }
}
