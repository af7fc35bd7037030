// People's loading of each level, in a game that waits for their pages.
#include "server/room.h"

#include <stdio.h>

#include "base/clock.h"

bool room_waits_for_pages(const struct room *room) {
    return room->edition->rules.capabilities & CAPABILITY_LOADING;
}

bool seat_has_page(const struct seat *seat) {
    return room_waits_for_pages(seat->room) &&
           seat->room->match.seats[seat->number].kind == SEAT_HUMAN;
}

// The level may change again before this arrives, so it says which one it means.
void seat_report_load(struct seat *seat) {
    if (seat->owes_load && seat->joined && seat->loaded) {
        char visit[sizeof "4294967295"];
        snprintf(visit, sizeof visit, "%u", seat->room->visit);
        room_send_incident(seat->room,
                           &(struct incident){INCIDENT_LOADED, seat->number, .text = visit});
        seat->owes_load = false;
        seat->awaited_since = 0;
    }
}

void room_hear_visit(struct room *room, const struct note *note) {
    bool waits = note->payload.size > 0 && note->payload.bytes[0];
    room->visit = note->number;
    for (int number = 1; number <= room->match.seat_count; number++) {
        struct seat *seat = &room->seats[number];
        if (seat_has_page(seat)) {
            seat->loaded = seat->tether && seat->tether->manner != MANNER_PERSON;
            seat->owes_load = seat->joined;
            seat->awaited_since = waits && seat->joined ? clock_now() : 0;
        }
    }
    room_take_attendance(room);
}
