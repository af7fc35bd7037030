#include "server/saving.h"

#include "base/clock.h"
#include "base/json.h"
#include "server/library.h"
#include "server/room.h"

// Whoever is not in a drop-in match is not awaited when it is restored.
static enum seat_kind saved_kind(const struct room *room, int seat) {
    enum seat_kind kind = room->match.seats[seat].kind;
    return room->match.drop_in && kind < SEAT_HOUSE && !room->seats[seat].joined ? SEAT_OPEN : kind;
}

static void write_seats(struct buffer *out, const struct room *room) {
    buffer_text(out, ",\"seats\":[");
    for (int seat = 1; seat <= room->match.seat_count; seat++) {
        json_write_comma(out);
        json_write_text(out, SEAT_KIND_NAMES[saved_kind(room, seat)]);
    }
    buffer_text(out, "],\"names\":[");
    for (int seat = 1; seat <= room->match.seat_count; seat++) {
        json_write_comma(out);
        if (saved_kind(room, seat) == SEAT_OPEN &&
            room->seats[seat].substitute != SUBSTITUTE_PLAYING) {
            buffer_text(out, "null");
        } else {
            json_write_text(out, room->match.seats[seat].name);
        }
    }
    buffer_byte(out, ']');
}

// The order that would make this room again.
static const char *describe_terms(const struct room *room, struct arena *arena) {
    const struct tempo *tempo = &room->tempo;
    struct buffer json = {0};
    buffer_format(&json, "{\"options\":%s", room->match.options);
    json_member_text(&json, "seed", room->match.seed);
    json_member_flag(&json, "drop_in", room->match.drop_in);
    json_member_integer(&json, "fill", room->match.fill);
    write_seats(&json, room);
    json_member_integer(&json, "max_ticks", room->max_ticks);
    json_member_integer(&json, "turn_ms", tempo->turn_ms);
    json_member_integer(&json, "person_ms", tempo->person_ms);
    if (tempo->real_time) {
        json_member_integer(&json, "snapshot_rate", tempo->snapshot_rate);
    } else {
        json_member_integer(&json, "pace_ms", tempo->pace_ms);
        json_member_flag(&json, "steady", tempo->steady);
    }
    buffer_byte(&json, '}');
    const char *terms = arena_copy(arena, json.bytes, json.size);
    buffer_free(&json);
    return terms;
}

static bool check_room(const struct room *room, struct error *error) {
    if (room->match.purpose != PURPOSE_ROOM) {
        return error_set(error, ERROR_REFUSED, "a contest's match cannot be saved");
    }
    return room_check_running(room, error) &&
           (!room->saving.visit ||
            error_set(error, ERROR_BUSY, "the match is being saved; try again in a moment"));
}

void saving_begin(struct visit *visit, const char *name) {
    struct room *room = visit->room;
    struct error error;
    if (!check_room(room, &error)) {
        visit_fail(visit, &error);
        return;
    }
    exchange_retain(visit->exchange);
    room->saving = (struct saving){visit, name, describe_terms(room, visit->arena)};
    berth_send(&room->berth, (struct note){.kind = NOTE_SAVE});
}

void save_write_json(struct buffer *out, const struct stored_save *save) {
    json_open_object(out);
    json_member_text(out, "id", save->id);
    json_member_text(out, "name", save->name);
    json_member_text(out, "game", save->game);
    json_member_integer(out, "tick", save->tick);
    json_write_key(out, "seats");
    buffer_text(out, save->seats);
    json_member_integer(out, "created_ms", save->created_ms);
    buffer_byte(out, '}');
}

static bool keep(struct room *room, const struct note *note, struct buffer *json,
                 struct error *error) {
    const struct saving *saving = &room->saving;
    struct arena *arena = saving->visit->arena;
    struct store *store = room->server->store;
    struct shelved game = library_shelved(room->edition);
    char id[SECRET_SIZE + 1];
    secret_make(id, SECRET_SIZE);
    struct stored_save save = {
        .id = id,
        .name = saving->name ? saving->name : arena_format(arena, "Tick %u", note->number),
        .match_id = room->match.id,
        .ordinal = room->save_count + 1,
        .tick = note->number,
        .created_ms = clock_epoch_ms(),
        .game = game.name,
        .version = game.version,
        .game_file = game.file,
        .location = game.location,
        .bundled = game.bundled,
        .terms = saving->terms,
    };
    if (!store_add_save(store, &save, note->payload, error) ||
        !store_find_save(store, id, arena, &save, error)) {
        return false;
    }
    save_write_json(json, &save);
    room->match.saved = true;
    room->save_count++;
    room_review(room);
    return true;
}

static void let_go(struct saving *saving) {
    exchange_release(saving->visit->exchange);
    *saving = (struct saving){0};
}

// A host who has gone would never have the id.
void saving_hear(struct room *room, const struct note *note) {
    struct visit *visit = room->saving.visit;
    if (!visit) {
        return;
    }
    if (note->kind == NOTE_UNSAVED) {
        visit_refuse(visit, 409, "cannot save the match: %.*s", (int)note->payload.size,
                     (const char *)note->payload.bytes);
    } else if (exchange_is_open(visit->exchange)) {
        struct buffer json = {0};
        struct error error;
        visit_conclude(visit, keep(room, note, &json, &error), &json, &error);
    }
    let_go(&room->saving);
}

void saving_cancel(struct room *room) {
    if (room->saving.visit) {
        visit_refuse(room->saving.visit, 409, "the match ended before it could be saved");
        let_go(&room->saving);
    }
}
