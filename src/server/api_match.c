// /api/matches/{id}: looking at one match, taking and leaving its seats, starting and cancelling
// it.
#include "base/json.h"
#include "server/form.h"
#include "server/handlers.h"
#include "server/room.h"
#include "server/summary.h"

void handle_match(struct visit *visit) {
    summary_reply(visit);
}

static bool check_seating(struct visit *visit) {
    if (visit->match->purpose != PURPOSE_ROOM) {
        visit_refuse(visit, 409, "the seats of a contest's match are fixed");
        return false;
    }
    return visit_check_live(visit);
}

static void report(struct visit *visit, bool done, const struct error *error) {
    if (done) {
        summary_reply(visit);
    } else {
        visit_fail(visit, error);
    }
}

// Or a player who is losing could wipe the loss out.
void handle_match_cancel(struct visit *visit) {
    if (!visit_check_live(visit)) {
        return;
    }
    bool has_begun = visit->match->status != STATUS_WAITING || visit->room->patron.hear_end;
    if (!visit->caller.admin && has_begun && visit->match->purpose != PURPOSE_DEBUG) {
        visit_refuse(visit, 403, "only the admin can cancel a match that has begun");
        return;
    }
    room_abort(visit->room, "the match was cancelled", true);
    summary_reply(visit);
}

void handle_match_start(struct visit *visit) {
    struct error error;
    if (check_seating(visit)) {
        report(visit, room_stop_waiting(visit->room, &error), &error);
    }
}

void handle_seat_leave(struct visit *visit) {
    struct error error;
    int seat;
    if (check_seating(visit) && visit_choose_seat(visit, &seat)) {
        bool left = room_vacate_seat(visit->room, seat, &error);
        if (digest_is_none(&visit->match->seats[seat].token)) {
            visit->caller.match_id[0] = '\0'; // A seat's token has lapsed with it.
        }
        report(visit, left, &error);
    }
}

struct claim {
    int seat, kind;
    char name[SEAT_NAME_SIZE]; // Or empty.
};

static bool read_claim(const struct visit *visit, struct claim *claim, struct error *error) {
    json_t *form = form_parse(visit->body, FRAY_STRINGS("name", "kind", "seat"), error);
    const json_t *name = form_member(form, "name");
    const json_t *kind = form_member(form, "kind");
    bool valid =
        form && form_read_number(form, "seat", 1, visit->match->seat_count, &claim->seat, error) &&
        (!kind ||
         form_read_choice(kind, "kind", SEAT_KIND_NAMES, SEAT_OPEN, &claim->kind, error)) &&
        (!name ||
         seat_read_name(json_string_value(name), json_string_length(name), claim->name, error));
    json_decref(form);
    return valid;
}

void handle_seat_take(struct visit *visit) {
    if (!check_seating(visit)) {
        return;
    }
    struct claim claim = {.kind = SEAT_HUMAN};
    struct error error;
    const char *token = read_claim(visit, &claim, &error)
                            ? room_fill_seat(visit->room, &claim.seat, (enum seat_kind)claim.kind,
                                             *claim.name ? claim.name : NULL, visit->arena, &error)
                            : NULL;
    if (!token) {
        visit_fail(visit, &error);
        return;
    }
    struct buffer json = {0};
    buffer_format(&json, "{\"seat\":%d,\"token\":\"%s\"}", claim.seat, token);
    visit_reply_json(visit, 200, &json);
}
