// Substitutes: house bots that play open seats, for as long as a drop-in match is short of players.
#include "server/room.h"

#include <stdio.h>

#include "base/clock.h"

struct headcount {
    int all;
    int by_team[FRAY_MAX_SEATS + 1];
};

static bool is_open(const struct room *room, int number) {
    return room->match.seats[number].kind == SEAT_OPEN;
}

static struct headcount count_players(const struct room *room) {
    struct headcount count = {0};
    for (int number = 1; number <= room->match.seat_count; number++) {
        if (!is_open(room, number) || room->seats[number].substitute == SUBSTITUTE_PLAYING) {
            count.all++;
            count.by_team[seat_team(room->match.team_count, number)]++;
        }
    }
    return count;
}

// One that began a restored match in somebody else's seat would go on as that player.
static bool may_send_on(const struct room *room) {
    return !room->match.restored || room->phase >= PHASE_LOADING;
}

// Substitutes come from the last seat down, to the smallest team. They go from the first seat up,
// from the largest. Returns 0 if there is nothing to be done.
static int choose_seat(const struct room *room) {
    struct headcount count = count_players(room);
    bool is_short = count.all < room->match.fill;
    if (count.all == room->match.fill || (is_short && !may_send_on(room))) {
        return 0;
    }
    enum substitute wanted = is_short ? SUBSTITUTE_NONE : SUBSTITUTE_PLAYING;
    int best = 0;
    int best_size = 0;
    for (int number = 1; number <= room->match.seat_count; number++) {
        int size = count.by_team[seat_team(room->match.team_count, number)];
        if (is_open(room, number) && room->seats[number].substitute == wanted &&
            (!best || (is_short ? size <= best_size : size > best_size))) {
            best = number;
            best_size = size;
        }
    }
    return best;
}

static void name_after(struct seat *seat, enum seat_kind kind) {
    snprintf(seat->name, sizeof seat->name, "%s", SEAT_KIND_NAMES[kind]);
}

static void send_on(struct seat *seat) {
    seat->substitute = SUBSTITUTE_PLAYING;
    name_after(seat, SEAT_HOUSE);
    room_send_incident(seat->room, &(struct incident){INCIDENT_JOIN, seat->number, seat->name,
                                                      INCIDENT_SUBSTITUTE});
}

// Its view is its own until the match has seen it go, and only the worker knows when that will be.
void seat_dismiss_substitute(struct seat *seat) {
    struct room *room = seat->room;
    if (seat->substitute != SUBSTITUTE_PLAYING) {
        return;
    }
    name_after(seat, SEAT_OPEN);
    seat->substitute = room->phase < PHASE_LOADING ? SUBSTITUTE_NONE : SUBSTITUTE_LEAVING;
    if (seat->substitute == SUBSTITUTE_LEAVING) {
        room->match.seats[seat->number].since = SEAT_SINCE_UNKNOWN;
        seat_leave(seat);
    }
}

void seat_hear_substitute_left(struct seat *seat) {
    seat->substitute = SUBSTITUTE_NONE;
    seat->taken_at = clock_now();
    subscribers_greet_seat(seat->room, seat->number);
}

void room_make_up_numbers(struct room *room) {
    for (int number;
         room->match.drop_in && room->phase != PHASE_FINISHED && (number = choose_seat(room));) {
        struct seat *seat = &room->seats[number];
        (seat->substitute == SUBSTITUTE_NONE ? send_on : seat_dismiss_substitute)(seat);
    }
}

void room_credit_substitutes(struct room *room) {
    for (int number = 1; number <= room->match.seat_count; number++) {
        if (room->seats[number].substitute == SUBSTITUTE_PLAYING) {
            room->match.seats[number].kind = SEAT_HOUSE;
            room->match.seats[number].substitute = true;
        }
    }
}
