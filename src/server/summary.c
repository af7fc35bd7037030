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

static void write_seats(struct buffer *out, const struct stored_match *match,
                        const struct room *room, bool admin, uint64_t yours) {
    int64_t now = clock_now();
    buffer_text(out, ",\"seats\":[");
    for (int seat = 1; seat <= match->seat_count; seat++) {
        enum seat_kind kind = match->seats[seat].kind;
        json_open_object(out);
        json_member_text(out, "kind", SEAT_KIND_NAMES[kind]);
        json_member_text(out, "name", match->seats[seat].name);
        json_member_integer(out, "team", seat_team(match->team_count, seat));
        if (match->seats[seat].participant) {
            json_member_integer(out, "participant", match->seats[seat].participant);
        }
        if (match->seats[seat].version && (admin || yours & seat_bit(seat))) {
            json_member_integer(out, "version", match->seats[seat].version);
        }
        if (room) {
            json_member_flag(out, "connected",
                             kind >= SEAT_HOUSE || seat_is_present(&room->seats[seat], now));
        }
        if (match->seats[seat].substitute ||
            (room && room->seats[seat].substitute == SUBSTITUTE_PLAYING)) {
            json_member_flag(out, "substitute", true);
        }
        if (room && room->seats[seat].given_up) {
            json_member_flag(out, "left", true);
        }
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
}

// It names the host's files, and may quote them.
static void write_notice(struct buffer *out, const char *key, const struct notice *notice,
                         bool for_host) {
    if (for_host && notice->text.size > 0) {
        json_write_key(out, key);
        json_write_string(out, (const char *)notice->text.bytes, notice->text.size);
    } else {
        json_member_text(out, key, NULL); // A page lays each summary over the last.
    }
}

static void write_room(struct buffer *out, const struct room *room, bool for_host) {
    json_member_integer(out, "pace_ms", room->tempo.pace_ms);
    json_member_flag(out, "steady", room->tempo.steady);
    json_member_flag(out, "real_time", room->tempo.real_time);
    json_member_integer(out, "snapshot_rate", room->tempo.snapshot_rate);
    json_member_integer(out, "tick", room->tick);
    json_member_integer(out, "viewers", tape_viewer_count(room->tape) + room->watcher_count);
    json_member_flag(out, "paused", room->pause);
    json_member_integer(out, "save_count", room->save_count);
    if (room->host_seat) {
        json_member_integer(out, "host_seat", room->host_seat);
    } else {
        json_member_text(out, "host_seat", NULL);
    }
    write_notice(out, "notice", &room->notices[NOTICE_OF_MAP], for_host);
    write_notice(out, "script_notice", &room->notices[NOTICE_OF_SCRIPTS], for_host);
    if (room->exhibition) {
        json_member_flag(out, "exhibition", true);
    }
}

// The seed would tell a player what is to come, so it is shown only with the result. In a contest,
// it would also tell of matches that are still to be played. A match that was saved shares it with
// all that go on from there.
static void write_result(struct buffer *out, const struct stored_match *match, bool with_seed) {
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
    json_member_text(out, "game", match->game);
    if (with_seed) {
        json_member_text(out, "seed", match->seed);
    }
    result_write_json(out, match->result, names);
    buffer_byte(out, '}');
}

static void write_purpose(struct buffer *out, const struct stored_match *match) {
    if (match->purpose != PURPOSE_ROOM) {
        json_member_text(out, "purpose", PURPOSE_NAMES[match->purpose]);
    }
    if (match->round) {
        json_member_integer(out, "round", match->round);
        json_member_flag(out, "recorded", match->recorded);
    }
}

static void write_yours(struct buffer *out, const struct stored_match *match, uint64_t yours) {
    buffer_text(out, ",\"yours\":[");
    for (int seat = 1; seat <= match->seat_count; seat++) {
        if (yours & seat_bit(seat)) {
            json_write_comma(out);
            json_write_integer(out, seat);
        }
    }
    buffer_byte(out, ']');
}

static void write_match(struct buffer *out, const struct stored_match *match,
                        const struct room *room, const struct visit *visit, bool for_host) {
    const struct server *server = visit ? visit->server : room->server;
    bool admin = visit && visit->caller.admin;
    uint64_t yours = visit ? visit_seats_in(visit, match) : 0;
    enum phase roomless = match->result ? PHASE_FINISHED : PHASE_WAITING_FOR_PLAYERS;
    buffer_byte(out, '{');
    json_member_text(out, "id", match->id);
    json_member_text(out, "game", match->game);
    json_member_text(out, "version", match->version);
    json_write_key(out, "mods");
    buffer_text(out, match->mods);
    json_member_flag(out, "public", match->public);
    json_member_flag(out, "drop_in", match->drop_in);
    json_member_integer(out, "fill", match->fill);
    json_member_flag(out, "restored", match->restored);
    json_member_text(out, "standing", match->standing);
    json_member_text(out, "status", STATUS_NAMES[match->status]);
    json_member_text(out, "phase", PHASE_NAMES[room ? room->phase : roomless]);
    json_member_date(out, "created", match->created_ms);
    json_member_date(out, "ended", match->ended_ms);
    json_write_key(out, "options");
    buffer_text(out, match->options);
    write_purpose(out, match);
    if (visit) {
        write_yours(out, match, yours);
    }
    write_seats(out, match, room, admin, yours);
    if (room) {
        write_room(out, room, for_host);
    }
    write_result(out, match, admin || !(server->contest || match->saved || match->restored));
    buffer_byte(out, '}');
}

void summary_write(struct buffer *out, const struct stored_match *match, const struct room *room,
                   const struct visit *visit) {
    bool holds_hosts_seat = visit && room && room->host_seat &&
                            visit_seats_in(visit, match) & seat_bit(room->host_seat);
    write_match(out, match, room, visit, holds_hosts_seat || (visit && visit->caller.admin));
}

void summary_write_for_hosts(struct buffer *out, const struct room *room) {
    write_match(out, &room->match, room, NULL, true);
}

void summary_reply(struct visit *visit) {
    struct buffer json = {0};
    summary_write(&json, visit->match, visit->room, visit);
    visit_reply_json(visit, 200, &json);
}

void summary_write_seat(struct buffer *out, const struct stored_match *match, int seat) {
    json_open_object(out);
    json_member_text(out, "match", match->id);
    json_member_integer(out, "seat", seat);
    json_member_text(out, "game", match->game);
    buffer_byte(out, '}');
}
