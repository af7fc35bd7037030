// Making a room, and giving out its seats.
#include "server/room.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "server/seclusion.h"
#include "server/tape.h"
#include "server/tokens.h"

// Returns the seat's token, if it has one.
static const char *assign(struct room *room, int number, enum seat_kind kind, const char *name,
                          struct arena *arena) {
    struct seat *seat = &room->seats[number];
    if (name || kind != SEAT_HUMAN) {
        snprintf(seat->name, sizeof seat->name, "%s", name ? name : SEAT_KIND_NAMES[kind]);
    } else {
        snprintf(seat->name, sizeof seat->name, "Player %d", number);
    }
    seat->seen_at = seat->taken_at = clock_now();
    struct stored_seat *stored = &room->match.seats[number];
    *stored =
        (struct stored_seat){kind, seat->name, .version = stored->version, .since = stored->since,
                             .participant = kind == SEAT_OPEN ? 0 : stored->participant};
    return seat_kind_is_tethered(kind) && room->match.purpose == PURPOSE_ROOM
               ? token_make_for_seat(&room->match, number, arena)
               : NULL;
}

static void restore(struct room *room, const struct restoration *restoration) {
    room->tick = restoration->save.tick;
    buffer_append(&room->savegame, restoration->file.bytes, restoration->file.size);
    for (int seat = 1; seat <= room->match.seat_count; seat++) {
        const char *state = restoration->client_states[seat];
        if (room->match.drop_in && room->match.seats[seat].kind == SEAT_OPEN &&
            strcmp(room->seats[seat].name, SEAT_KIND_NAMES[SEAT_HOUSE]) == 0) {
            room->seats[seat].substitute = SUBSTITUTE_PLAYING; // As it was when it was saved.
        }
        if (state && seat_kind_is_tethered(room->match.seats[seat].kind)) {
            room->seats[seat].client_state = arena_string(&room->arena, state);
        }
    }
}

static struct room *make_room(struct server *server, const struct order *order, struct arena *arena,
                              const char **tokens) {
    struct room *room = memory_zeroed(sizeof *room);
    *room = (struct room){.server = server,
                          .edition = order->edition,
                          .tempo = order->tempo,
                          .max_ticks = order->max_ticks,
                          .exhibition = order->exhibition,
                          .uploads = order->uploads,
                          .scripts = order->scripts,
                          .secluded = seclusion_is_due(server, order),
                          .patron = order->patron};
    edition_retain(room->edition);
    room->match = order_describe(order, &room->arena);
    room->scripts.approved =
        (void *)arena_copy(&room->arena, order->scripts.approved,
                           order->scripts.approved_count * sizeof(struct digest));
    room->map.level = order->map.level ? arena_string(&room->arena, order->map.level) : NULL;
    room->map.path = order->map.path ? arena_string(&room->arena, order->map.path) : NULL;
    room->seats = ARENA_ARRAY(&room->arena, struct seat, (size_t)order->seat_count + 1);
    room->opened_at = room->phase_since = clock_now();
    for (int number = 1; number <= order->seat_count; number++) {
        const struct order_seat *seat = &order->seats[number];
        room->seats[number] =
            (struct seat){.room = room,
                          .number = number,
                          .path = arena_string(&room->arena, seat->path ? seat->path : "")};
        room->upload_count += seat->kind == SEAT_UPLOAD;
        tokens[number] = assign(room, number, seat->kind, seat->name, arena);
    }
    if (order->restoration) {
        restore(room, order->restoration);
    }
    return room;
}

static void enrol(struct room *room) {
    struct server *server = room->server;
    room->tape = tape_open(server, &room->match);
    server->metrics.rooms++;
    server->metrics.matches_created++;
    rooms_add(server->rooms, room);
}

struct room *room_open(struct server *server, const struct order *order, struct arena *arena,
                       const char **tokens, struct error *error) {
    if (!rooms_check_space(server->rooms, order->creator, error)) {
        return NULL;
    }
    struct room *room = make_room(server, order, arena, tokens);
    if (!seclusion_check_space(room, error) ||
        (!order->exhibition && !store_add_match(server->store, &room->match, error))) {
        room_free(room);
        return NULL;
    }
    enrol(room);
    room_review(room);
    return room;
}

struct room *room_open_for_patron(struct server *server, const struct order *order) {
    const char *no_tokens[FRAY_MAX_SEATS + 1];
    struct room *room = make_room(server, order, NULL, no_tokens);
    enrol(room);
    return room;
}

void room_free(struct room *room) {
    if (room->tape) {
        tape_close(room->tape);
    }
    for (int seat = 1; seat <= room->match.seat_count; seat++) {
        buffer_free(&room->seats[seat].last_turn);
    }
    buffer_free(&room->changed_options);
    buffer_free(&room->savegame);
    for (int i = 0; i < NOTICE_COUNT; i++) {
        buffer_free(&room->notices[i].text);
    }
    workbench_free(&room->workbench);
    edition_release(room->edition);
    arena_free(&room->arena);
    free(room);
}

static bool check_waiting(const struct room *room, struct error *error) {
    return room->phase < PHASE_LOADING ||
           error_set(error, ERROR_REFUSED, "the match has already %s",
                     room->phase == PHASE_FINISHED ? "ended" : "begun");
}

// Seats that the store does not know of would be lost to their players' cookies.
bool room_settle_seats(struct room *room, struct error *error) {
    if (!room_store(room, error)) {
        room_abort(room, error->message, true);
        return false;
    }
    room_review(room);
    return true;
}

// The one that is wanted; or else the first, of those that no substitute must leave if there are
// any.
static int find_open_seat(const struct room *room, int wanted) {
    int found = 0;
    for (int seat = room->match.seat_count; seat >= 1; seat--) {
        if (room->match.seats[seat].kind == SEAT_OPEN && (wanted == 0 || wanted == seat) &&
            (!found || !room->seats[seat].substitute || room->seats[found].substitute)) {
            found = seat;
        }
    }
    return found;
}

const char *room_fill_seat(struct room *room, int *number, enum seat_kind kind, const char *name,
                           struct arena *arena, struct error *error) {
    bool stays_open = room->match.drop_in && room->phase != PHASE_FINISHED;
    if (!stays_open && !check_waiting(room, error)) {
        return NULL;
    }
    int seat = find_open_seat(room, *number);
    if (!seat) {
        error_set(error, ERROR_REFUSED, *number ? "that seat is not open" : "no seat is open");
        return NULL;
    }
    seat_dismiss_substitute(&room->seats[seat]);
    room->seats[seat].is_newcomer = true;
    const char *token = assign(room, seat, kind, name, arena);
    *number = seat;
    return room_settle_seats(room, error) ? token : NULL;
}

void room_reopen_seat(struct room *room, int number) {
    struct seat *seat = &room->seats[number];
    seat->loaded = seat->dropped = seat->given_up = false;
    seat->joined = seat->has_joined = seat->has_connected = false;
    seat->client_state = NULL;
    assign(room, number, SEAT_OPEN, NULL, NULL);
}

bool room_stop_waiting(struct room *room, struct error *error) {
    if (!check_waiting(room, error)) {
        return false;
    }
    for (int seat = 1; seat <= room->match.seat_count; seat++) {
        if (!room->match.drop_in && room->match.seats[seat].kind == SEAT_OPEN) {
            assign(room, seat, SEAT_HOUSE, NULL, NULL);
        } else if (room->match.drop_in && room_awaits(room, seat) && !room->seats[seat].tether) {
            room_reopen_seat(room, seat);
        }
    }
    return room_settle_seats(room, error);
}

bool room_vacate_seat(struct room *room, int number, struct error *error) {
    static const char GIVEN_UP[] = "the seat has been given up";
    struct seat *seat = &room->seats[number];
    if (room->phase == PHASE_FINISHED) {
        return check_waiting(room, error);
    }
    if (room->phase < PHASE_LOADING || room->match.drop_in) {
        room_release_seat(room, number, GIVEN_UP);
        return room_settle_seats(room, error);
    }
    seat_evict(seat, GIVEN_UP);
    seat->given_up = true;
    seat_drop(seat, "its player has left the match");
    room_review(room);
    return true;
}
