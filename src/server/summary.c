#include "server/summary.h"

#include "base/clock.h"
#include "base/json.h"
#include "server/room.h"
#include "server/tape.h"

static const char *const PHASE_NAMES[] = {
    [PHASE_LOBBY] = "lobby",       [PHASE_WAITING_FOR_PLAYERS] = "waiting_for_players",
    [PHASE_LOADING] = "loading",   [PHASE_WAITING_FOR_LOAD] = "waiting_for_load",
    [PHASE_SPAWNING] = "spawning", [PHASE_RUNNING] = "running",
    [PHASE_FINISHED] = "finished",
};

static void write_text(struct buffer *out, const char *key, const char *text) {
    json_write_key(out, key);
    json_write_text(out, text);
}

static void write_integer(struct buffer *out, const char *key, int64_t number) {
    json_write_key(out, key);
    json_write_integer(out, number);
}

static void write_flag(struct buffer *out, const char *key, bool flag) {
    json_write_key(out, key);
    buffer_text(out, flag ? "true" : "false");
}

static void write_time(struct buffer *out, const char *key, int64_t epoch_ms) {
    time_t seconds = epoch_ms / 1000;
    struct tm parts;
    char text[sizeof "\"2000-01-01T00:00:00Z\""];
    bool known = epoch_ms > 0 && gmtime_r(&seconds, &parts) &&
                 strftime(text, sizeof text, "\"%FT%TZ\"", &parts) > 0;
    json_write_key(out, key);
    buffer_text(out, known ? text : "null");
}

static void write_seats(struct buffer *out, const struct stored_match *match,
                        const struct room *room) {
    int64_t now = clock_now();
    buffer_text(out, ",\"seats\":[");
    for (int seat = 1; seat <= match->seat_count; seat++) {
        enum seat_kind kind = match->seats[seat].kind;
        json_write_comma(out);
        buffer_byte(out, '{');
        write_text(out, "kind", SEAT_KIND_NAMES[kind]);
        write_text(out, "name", match->seats[seat].name);
        write_integer(out, "team", seat_team(match->team_count, seat));
        if (room) {
            write_flag(out, "connected",
                       kind >= SEAT_HOUSE || seat_is_present(&room->seats[seat], now));
        }
        if (room && room->seats[seat].given_up) {
            write_flag(out, "left", true);
        }
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
}

static void write_room(struct buffer *out, const struct room *room) {
    write_integer(out, "pace_ms", room->tempo.pace_ms);
    write_flag(out, "steady", room->tempo.steady);
    write_flag(out, "real_time", room->tempo.real_time);
    write_integer(out, "tick", room->tick);
    write_integer(out, "viewers", tape_viewer_count(room->tape));
    if (room->match.number == 0) {
        write_flag(out, "exhibition", true);
    }
}

// The seed would tell a player what is to come, so it is shown only with the result.
static void write_result(struct buffer *out, const struct stored_match *match) {
    json_write_key(out, "result");
    if (!match->result) {
        buffer_text(out, "null");
        return;
    }
    const char *names[FRAY_MAX_SEATS];
    for (int seat = 1; seat <= match->seat_count; seat++) {
        names[seat - 1] = match->seats[seat].name;
    }
    buffer_byte(out, '{');
    write_text(out, "game", match->game);
    write_text(out, "seed", match->seed);
    result_write_json(out, match->result, names);
    buffer_byte(out, '}');
}

void summary_write(struct buffer *out, const struct stored_match *match, const struct room *room,
                   const uint64_t *yours) {
    buffer_byte(out, '{');
    write_text(out, "id", match->id);
    write_text(out, "game", match->game);
    write_text(out, "version", match->version);
    write_flag(out, "public", match->public);
    write_text(out, "status", STATUS_NAMES[match->status]);
    write_text(out, "phase", PHASE_NAMES[room ? room->phase : PHASE_FINISHED]);
    write_time(out, "created", match->created_ms);
    write_time(out, "ended", match->ended_ms);
    json_write_key(out, "options");
    buffer_text(out, match->options);
    if (yours) {
        buffer_text(out, ",\"yours\":[");
        for (int seat = 1; seat <= match->seat_count; seat++) {
            if (*yours & seat_bit(seat)) {
                json_write_comma(out);
                json_write_integer(out, seat);
            }
        }
        buffer_byte(out, ']');
    }
    write_seats(out, match, room);
    if (room) {
        write_room(out, room);
    }
    write_result(out, match);
    buffer_byte(out, '}');
}

void summary_reply(struct visit *visit) {
    struct buffer json = {0};
    summary_write(&json, visit->match, visit->room, &visit->seats);
    visit_reply_json(visit, 200, &json);
}
