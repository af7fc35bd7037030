#include "server/contest/debug.h"

#include "base/clock.h"
#include "base/hash.h"
#include "server/caller.h"
#include "server/contest/desk.h"
#include "server/contest/lineup.h"
#include "server/contest/locker.h"
#include "server/room.h"

static int seat_of(const struct stored_match *match, int participant) {
    int seat = match && match->purpose == PURPOSE_DEBUG ? match->seat_count : 0;
    while (seat > 0 && match->seats[seat].participant != participant) {
        seat--;
    }
    return seat;
}

void debug_end(struct contest *contest, int participant, const char *reason) {
    size_t count;
    struct room *const *rooms = rooms_list(contest->server->rooms, &count);
    for (size_t i = 0; i < count; i++) {
        const struct stored_match *match = &rooms[i]->match;
        if (match->purpose == PURPOSE_DEBUG && (participant < 0 || seat_of(match, participant))) {
            room_abort(rooms[i], reason, true);
        }
    }
}

bool debug_check_open(struct visit *visit) {
    bool open = visit->server->contest->settings.connections_open;
    if (!open) {
        visit_refuse(visit, 403, "the contest's admin has closed connections");
    }
    return open;
}

bool debug_resume(struct visit *visit, const char *id) {
    int participant = visit->caller.participant;
    struct error error;
    if (!caller_find_match(visit, id ? id : desk_of(visit->server->contest, participant)->debug_id,
                           &error)) {
        visit_fail(visit, &error);
        return false;
    }
    visit->caller.seat = seat_of(visit->match, participant);
    if (!visit->caller.seat) {
        visit_refuse(visit, 409, id ? "you have no such debug match" : "call Join first");
    }
    return visit->caller.seat;
}

// It is paced only while somebody is there to follow it.
static bool line_up(struct visit *visit, struct order *order, struct error *error) {
    struct contest *contest = visit->server->contest;
    int participant = visit->caller.participant;
    lineup_begin_practice(order, PURPOSE_DEBUG, contest, visit->arena);
    if (clock_now() < desk_of(contest, participant)->watched_until) {
        int pace_ms = order->edition->rules.game->pace_ms;
        int rate = order->edition->rules.game->tick_rate;
        order->tempo.pace_ms = rate ? 1000 / rate : pace_ms ? pace_ms : ORDER_PACE_MS;
    }
    if (!lineup_seat_opponent(order, contest, visit->arena, error)) {
        return false;
    }
    int64_t now = clock_now();
    order->seats[1 + hash_bytes(&now, sizeof now) % (uint64_t)order->seat_count] =
        (struct order_seat){SEAT_REMOTE, lineup_name(participant, visit->arena),
                            .participant = participant};
    return true;
}

static bool is_as_new(const struct room *room, const struct contest *contest, int participant) {
    return room && room->phase != PHASE_FINISHED && room->edition == contest->edition &&
           !room->seats[seat_of(&room->match, participant)].has_acted;
}

bool debug_start(struct visit *visit) {
    struct contest *contest = visit->server->contest;
    int participant = visit->caller.participant;
    const struct room *room =
        rooms_find(visit->server->rooms, desk_of(contest, participant)->debug_id);
    if (is_as_new(room, contest, participant)) {
        return debug_resume(visit, NULL);
    }
    if (!debug_check_open(visit) || !desk_charge(visit, QUOTA_MATCHES)) {
        return false;
    }
    debug_end(contest, participant, "the bot was started again");
    struct order order;
    struct error error;
    const char *tokens[FRAY_MAX_SEATS + 1];
    room = store_prune_matches(contest->store, participant, PURPOSE_DEBUG, CONTEST_KEPT_MATCHES - 1,
                               &error) &&
                   locker_check_room(contest, 0, &error) && line_up(visit, &order, &error)
               ? room_open(visit->server, &order, visit->arena, tokens, &error)
               : NULL;
    if (!room) {
        visit_fail(visit, &error);
        return false;
    }
    memcpy(desk_of(contest, participant)->debug_id, room->match.id, sizeof room->match.id);
    return debug_resume(visit, NULL);
}
