// What a console does to a running match: pausing it, changing an option or the level, and a
// game's own command.
#include "server/room.h"

#include "base/clock.h"
#include "match/options.h"
#include "server/maps.h"

bool room_check_running(const struct room *room, struct error *error) {
    return room->phase == PHASE_RUNNING ||
           error_set(error, ERROR_REFUSED, "the match has %s",
                     room->phase == PHASE_FINISHED ? "already ended" : "not begun");
}

void room_set_pause(struct room *room, enum pauser pause) {
    room->pause = pause;
    if (!pause) {
        room->resumed_at = room->ticked_at = clock_now();
    }
    berth_send(&room->berth, (struct note){NOTE_PAUSE, .number = pause != PAUSED_NOT});
}

// The worker keeps them until the next tick, which may be far off.
static bool admit(struct room *room, const struct incident *incident, struct error *error) {
    if (!incident_check(&room->edition->rules, incident, error) ||
        !room_check_running(room, error)) {
        return false;
    }
    return room->incident_count++ < ROOM_MAX_INCIDENTS ||
           error_set(error, ERROR_REFUSED, "%d commands are waiting for the next tick already",
                     ROOM_MAX_INCIDENTS);
}

static bool keep_option(struct room *room, const char *name, const char *text, struct arena *arena,
                        struct error *error) {
    const struct rules *rules = &room->edition->rules;
    fray_value before;
    fray_value after;
    if (!options_from_json(rules, room->match.options, arena, &before, error) ||
        !options_from_settings(rules, &before,
                               FRAY_STRINGS(arena_format(arena, "%s=%s", name, text)), arena,
                               &after, error)) {
        return false;
    }
    const char *json = options_to_json(rules, &after, arena);
    if (room->match.number &&
        !store_update_options(room->server->store, room->match.number, json, error)) {
        return false;
    }
    room->changed_options.size = 0;
    buffer_text(&room->changed_options, json);
    room->match.options = buffer_string(&room->changed_options);
    return true;
}

bool room_set_option(struct room *room, const char *name, const char *text, struct arena *arena,
                     struct error *error) {
    struct incident incident = {INCIDENT_OPTION, .name = name, .text = text};
    if (!admit(room, &incident, error) || !keep_option(room, name, text, arena, error)) {
        return false;
    }
    room_send_incident(room, &incident);
    room_review(room);
    return true;
}

bool room_give_command(struct room *room, int seat, const char *name, const char *argument,
                       struct error *error) {
    struct incident incident = {INCIDENT_COMMAND, seat, name, argument};
    if (room->pause) {
        return error_set(error, ERROR_REFUSED, ROOM_IS_PAUSED);
    }
    if (room->phase == PHASE_RUNNING && !room->seats[seat].joined) {
        return error_set(error, ERROR_REFUSED, "seat %d's player is not in the match", seat);
    }
    if (!admit(room, &incident, error)) {
        return false;
    }
    room_send_incident(room, &incident);
    return true;
}

bool room_order_level(struct room *room, enum incident_kind kind, const char *name,
                      struct error *error) {
    struct incident incident = {kind, .name = name};
    if (room->match.purpose != PURPOSE_ROOM) {
        return error_set(error, ERROR_REFUSED, "a contest's match stays on its map");
    }
    if (room->pause) {
        return error_set(error, ERROR_REFUSED, ROOM_IS_PAUSED);
    }
    if ((*name && !maps_check_file(room->server, room->edition, name, error)) ||
        !admit(room, &incident, error)) {
        return false;
    }
    room_send_incident(room, &incident);
    return true;
}
