// Who is in a running match: joining, leaving, and opening a seat again.
#include "server/room.h"

#include "base/clock.h"

void room_send_incident(struct room *room, const struct incident *incident) {
    struct buffer bytes = {0};
    incident_write(&bytes, incident);
    berth_send(&room->berth, (struct note){NOTE_INCIDENT, .payload = buffer_span(&bytes)});
    buffer_free(&bytes);
}

bool room_awaits(const struct room *room, int number) {
    const struct seat *seat = &room->seats[number];
    return seat_kind_is_tethered(room->match.seats[number].kind) && !seat->given_up &&
           (!room->match.drop_in || (room->match.restored && !seat->is_newcomer));
}

uint64_t room_seat_founders(struct room *room) {
    uint64_t vacant = 0;
    for (int number = 1; number <= room->match.seat_count; number++) {
        struct seat *seat = &room->seats[number];
        seat->joined = seat->has_joined = room_awaits(room, number);
        seat->owes_load = seat->joined && seat_has_page(seat);
        if (!seat->joined && !seat->substitute && room->match.seats[number].kind < SEAT_HOUSE) {
            vacant |= seat_bit(number);
        }
    }
    return vacant;
}

bool room_is_held(const struct room *room) {
    bool has_place = false;
    for (int seat = 1; room->match.drop_in && seat <= room->match.seat_count; seat++) {
        if (room->seats[seat].joined) {
            return false;
        }
        has_place |= room->match.seats[seat].kind < SEAT_HOUSE;
    }
    return has_place;
}

static void join(struct seat *seat) {
    struct room *room = seat->room;
    if (room_is_held(room)) {
        room->ticked_at = clock_now();
    }
    if (!seat->has_joined) {
        seat->saves_before = room->save_count;
    }
    const char *first = seat_has_page(seat) ? INCIDENT_AT_PAGE : NULL;
    const char *again = seat_has_page(seat) ? INCIDENT_BACK_AT_PAGE : INCIDENT_BACK;
    const char *manner = seat->has_joined ? again : first;
    seat->joined = seat->has_joined = true;
    seat->owes_load = seat_has_page(seat);
    room_send_incident(room, &(struct incident){INCIDENT_JOIN, seat->number, seat->name, manner});
}

void seat_leave(struct seat *seat) {
    seat->joined = seat->owes_load = false;
    seat->awaited_since = 0;
    room_send_incident(seat->room, &(struct incident){INCIDENT_LEAVE, .seat = seat->number});
}

static bool is_person(const struct room *room, int number) {
    return number > 0 && room->match.seats[number].kind == SEAT_HUMAN &&
           !room->seats[number].given_up;
}

// A host stays one until they give their seat up, whoever takes an earlier seat.
static void appoint_host(struct room *room) {
    if (room->match.purpose != PURPOSE_ROOM || room->match.standing ||
        is_person(room, room->host_seat)) {
        return;
    }
    room->host_seat = 0;
    for (int seat = room->match.seat_count; seat >= 1; seat--) {
        room->host_seat = is_person(room, seat) ? seat : room->host_seat;
    }
    if (room->pause == PAUSED_BY_HOST && !room->host_seat) {
        room_set_pause(room, PAUSED_NOT);
    }
}

void room_take_attendance(struct room *room) {
    appoint_host(room);
    room_make_up_numbers(room);
    for (int number = 1; room->phase == PHASE_RUNNING && number <= room->match.seat_count;
         number++) {
        struct seat *seat = &room->seats[number];
        if (!seat->joined && !seat->substitute && seat->tether && seat->loaded && !seat->dropped) {
            join(seat);
        }
        seat_report_load(seat);
    }
}

// The token lapses at once. But the seat is open only when the match has seen its player go, as its
// view is theirs until then.
void room_release_seat(struct room *room, int number, const char *why) {
    struct seat *seat = &room->seats[number];
    if (seat->given_up) {
        return;
    }
    seat_evict(seat, why);
    seat_introduce(seat);
    if (!seat->has_joined) {
        room_reopen_seat(room, number);
        return;
    }
    room->match.seats[number].token = (struct digest){0};
    room->match.seats[number].participant = 0;
    seat->given_up = true;
    seat_drop(seat, why);
}

// The frame in which the seat was left may still have cues for the player who went.
void room_hear_left(struct room *room, const struct note *note) {
    if (note->seat < 1 || note->seat > room->match.seat_count) {
        return;
    }
    struct seat *seat = &room->seats[note->seat];
    if (seat->given_up) {
        room_reopen_seat(room, note->seat);
    } else if (seat->substitute == SUBSTITUTE_LEAVING) {
        seat_hear_substitute_left(seat);
    } else {
        return;
    }
    room->match.seats[note->seat].since = note->number + 1;
    room_settle_seats(room, &(struct error){0});
}
