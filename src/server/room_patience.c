// How long a room waits, in each phase. docs/rooms.md has the table.
#include "server/room.h"

#include "base/clock.h"
#include "sandbox/build.h"

// The first four are reckoned from the server's patience.
enum {
    WAITING_TIMES = 10,
    GRACE_PARTS = 6,
    LOADING_PARTS = 4,
    LINGERING_PARTS = 2,
    WORKER_LOAD_SECONDS = 30,
    SILENCE_HOURS = 2,
    LIFE_HOURS = 12,
};

static const int64_t HOUR = 3600 * CLOCK_SECOND;

static int64_t patience_of(const struct room *room) {
    return room->server->settings.patience_ms * CLOCK_MILLISECOND;
}

// The end of a pause, or of a stall, starts every wait afresh.
static int64_t time_since(const struct room *room, int64_t moment, int64_t now) {
    return now - (moment > room->resumed_at ? moment : room->resumed_at);
}

static int64_t absence_of(const struct seat *seat, int64_t now) {
    if (!seat->tether) {
        return time_since(seat->room, seat->seen_at, now);
    }
    return seat_is_present(seat, now) ? 0 : time_since(seat->room, seat->tether->expires, now);
}

// For how long no player has been there. A match of house bots awaits nobody.
static int64_t emptiness_of(const struct room *room, int64_t now) {
    int64_t least = CLOCK_NEVER;
    for (int seat = 1; seat <= room->match.seat_count; seat++) {
        if (room->match.seats[seat].kind < SEAT_HOUSE) {
            int64_t absence = absence_of(&room->seats[seat], now);
            least = absence < least ? absence : least;
        }
    }
    return least == CLOCK_NEVER ? 0 : least;
}

// Fills `why`, and returns true, if the player has taken longer than the limit.
static bool is_overdue(int64_t taken, int64_t limit, const char *failing, struct error *why) {
    if (taken > limit) {
        error_set(why, ERROR_REFUSED, "its player %s %g s", failing, (double)limit / CLOCK_SECOND);
    }
    return taken > limit;
}

static bool is_too_slow(const struct room *room, int64_t taken, struct error *why) {
    return is_overdue(taken, patience_of(room) / LOADING_PARTS, "did not finish loading within",
                      why);
}

static bool is_long_gone(const struct seat *seat, int64_t limit, int64_t now, struct error *why) {
    return is_overdue(absence_of(seat, now), limit, "has been away for more than", why);
}

static void start_without_the_slow(struct room *room, const char *why) {
    for (int number = 1; number <= room->match.seat_count; number++) {
        struct seat *seat = &room->seats[number];
        if (room_awaits(room, number) && seat->joined && !seat->loaded) {
            seat_drop(seat, why);
        }
    }
    room_start(room);
}

// Each joins again once it has loaded, and keeps its seat meanwhile as a newcomer would.
static void go_on_without_the_slow(struct room *room, int64_t now) {
    for (int number = 1; number <= room->match.seat_count; number++) {
        struct seat *seat = &room->seats[number];
        struct error why;
        if (seat->awaited_since &&
            is_too_slow(room, time_since(room, seat->awaited_since, now), &why)) {
            seat_drop(seat, why.message);
            seat->taken_at = now;
        }
    }
}

static void drop_the_absent(struct room *room, int64_t now) {
    for (int number = 1; number <= room->match.seat_count; number++) {
        struct seat *seat = &room->seats[number];
        struct error why;
        if (seat_kind_is_tethered(room->match.seats[number].kind) && !seat->dropped &&
            is_long_gone(seat, patience_of(room), now, &why)) {
            seat_drop(seat, why.message);
        }
    }
}

// A stranger's seat is kept only for as long as a page may take to load. A bot may have to be set
// up, and a friend to be sent a link.
static bool must_be_released(const struct seat *seat, int64_t now, struct error *why) {
    const struct room *room = seat->room;
    bool is_stranger = room->match.standing && room->match.seats[seat->number].kind == SEAT_HUMAN;
    int64_t wait = patience_of(room) * (is_stranger ? 1 : WAITING_TIMES);
    if (seat->has_connected && is_long_gone(seat, patience_of(room) / GRACE_PARTS, now, why)) {
        return true;
    }
    return !seat->joined && !seat->substitute &&
           is_overdue(time_since(room, seat->taken_at, now), wait, "did not join within", why);
}

static void release_the_absent(struct room *room, int64_t now) {
    bool released = false;
    for (int number = 1; number <= room->match.seat_count; number++) {
        const struct seat *seat = &room->seats[number];
        bool taken = seat_kind_is_tethered(room->match.seats[number].kind) && !seat->given_up;
        struct error why;
        if (taken && must_be_released(seat, now, &why)) {
            room_release_seat(room, number, why.message);
            released = true;
        }
    }
    if (released) {
        room_settle_seats(room, &(struct error){0});
    }
}

// A bot that was late may still come for its last Turn, and an exhibition is nowhere else.
static bool is_still_wanted(const struct room *room) {
    bool wanted = room->exhibition;
    for (int seat = 1; seat <= room->match.seat_count; seat++) {
        wanted = wanted || (room->match.seats[seat].kind == SEAT_REMOTE && !room->seats[seat].told);
    }
    return wanted;
}

static bool may_be_freed(struct room *room, int64_t now) {
    return room_store_ending(room, &(struct error){0}) &&
           (!is_still_wanted(room) ||
            now - room->phase_since > patience_of(room) / LINGERING_PARTS);
}

// A standing room waits for ever, and no time runs in a pause.
static const char *find_reason_to_abort(const struct room *room, int64_t now) {
    bool waiting = room->phase < PHASE_LOADING;
    bool resting = waiting || room->pause || room->match.drop_in;
    bool silent = !waiting && !room->pause && !room_is_held(room) &&
                  now - room->ticked_at > SILENCE_HOURS * HOUR;
    int64_t load_time = (WORKER_LOAD_SECONDS + room->upload_count * BUILD_SECONDS) * CLOCK_SECOND;
    if (!room->match.standing &&
        emptiness_of(room, now) > patience_of(room) * (resting ? WAITING_TIMES : 1)) {
        return "the match was abandoned";
    }
    if (silent || (!room->match.standing && now - room->opened_at > LIFE_HOURS * HOUR)) {
        return "the match took too long";
    }
    return room->phase == PHASE_LOADING && now - room->phase_since > load_time
               ? "the worker did not load the match in time"
               : NULL;
}

// The others could do nothing about a host who has paused and gone.
static void check_pause(struct room *room, int64_t now) {
    if (room->pause == PAUSED_BY_HOST &&
        absence_of(&room->seats[room->host_seat], now) > patience_of(room) * WAITING_TIMES) {
        room_set_pause(room, PAUSED_NOT);
        room_review(room);
    }
}

void room_forgive_stall(struct room *room, int64_t stall, int64_t now) {
    room->resumed_at = room->ticked_at = room->phase_since = now;
    room->opened_at += stall;
}

bool room_check_patience(struct room *room, int64_t now) {
    if (room->phase == PHASE_FINISHED) {
        return may_be_freed(room, now);
    }
    for (struct notice *notice = room->notices; notice < room->notices + NOTICE_COUNT; notice++) {
        if (notice->until && now > notice->until) {
            notice->until = 0;
            notice->text.size = 0;
            room_review(room);
        }
    }
    const char *reason = find_reason_to_abort(room, now);
    struct error why;
    if (reason) {
        room_abort(room, reason, true);
    } else if (room->phase == PHASE_WAITING_FOR_LOAD &&
               is_too_slow(room, now - room->phase_since, &why)) {
        start_without_the_slow(room, why.message);
    } else if (room->pause) {
        check_pause(room, now);
    } else if (room->phase == PHASE_RUNNING) {
        go_on_without_the_slow(room, now);
        (room->match.drop_in ? release_the_absent : drop_the_absent)(room, now);
    }
    return false;
}
