// How long a room waits, in each phase. docs/rooms.md has the table.
#include "server/room.h"

#include "base/clock.h"
#include "sandbox/build.h"

// The first three are reckoned from the server's patience.
enum {
    WAITING_TIMES = 10,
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

static int64_t absence_of(const struct seat *seat, int64_t now) {
    if (!seat->tether) {
        return now - seat->seen_at;
    }
    return seat_is_present(seat, now) ? 0 : now - seat->tether->expires;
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

static void start_without_the_slow(struct room *room) {
    for (int number = 1; number <= room->match.seat_count; number++) {
        struct seat *seat = &room->seats[number];
        if (seat_kind_is_tethered(room->match.seats[number].kind) && !seat->loaded &&
            !seat->dropped) {
            seat_drop(seat, "its player did not finish loading in time");
        }
    }
    room_start(room);
}

static void drop_the_absent(struct room *room, int64_t now) {
    for (int number = 1; number <= room->match.seat_count; number++) {
        struct seat *seat = &room->seats[number];
        if (seat_kind_is_tethered(room->match.seats[number].kind) && !seat->dropped &&
            absence_of(seat, now) > patience_of(room)) {
            seat_drop(seat, "its player has been away for too long");
        }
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
    struct error ignored;
    room->unstored = room->unstored && !room_store(room, &ignored);
    return !room->unstored && (!is_still_wanted(room) ||
                               now - room->phase_since > patience_of(room) / LINGERING_PARTS);
}

bool room_check_patience(struct room *room, int64_t now) {
    if (room->phase == PHASE_FINISHED) {
        return may_be_freed(room, now);
    }
    bool waiting = room->phase < PHASE_LOADING;
    int64_t in_phase = now - room->phase_since;
    if (emptiness_of(room, now) > patience_of(room) * (waiting ? WAITING_TIMES : 1)) {
        room_abort(room, "the match was abandoned", true);
    } else if (now - room->opened_at > LIFE_HOURS * HOUR ||
               (!waiting && now - room->ticked_at > SILENCE_HOURS * HOUR)) {
        room_abort(room, "the match took too long", true);
    } else if (room->phase == PHASE_LOADING &&
               in_phase >
                   (WORKER_LOAD_SECONDS + room->upload_count * BUILD_SECONDS) * CLOCK_SECOND) {
        room_abort(room, "the worker did not load the match in time", true);
    } else if (room->phase == PHASE_WAITING_FOR_LOAD &&
               in_phase > patience_of(room) / LOADING_PARTS) {
        start_without_the_slow(room);
    } else if (room->phase == PHASE_RUNNING) {
        drop_the_absent(room, now);
    }
    return false;
}
