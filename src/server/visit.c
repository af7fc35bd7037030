#include "server/visit.h"

#include <stdlib.h>

#include "server/contest/contest.h"
#include "server/guards.h"
#include "server/room.h"
#include "store/sessions.h"

void visit_reply_json(struct visit *visit, int status, struct buffer *json) {
    exchange_respond(visit->exchange, status, "application/json", buffer_span(json));
    buffer_free(json);
}

void visit_refuse(struct visit *visit, int status, const char *format, ...) {
    struct error error;
    va_list list;
    va_start(list, format);
    error_set_list(&error, ERROR_REFUSED, format, list);
    va_end(list);
    if (status == 401) {
        exchange_header(visit->exchange, "www-authenticate", "Bearer realm=\"Fray\"");
    }
    if (status == 429 || status == 503) {
        exchange_header(
            visit->exchange, "retry-after",
            arena_format(visit->arena, "%d", visit->retry_seconds > 1 ? visit->retry_seconds : 1));
    }
    exchange_refuse(visit->exchange, status, error.message);
}

static int status_for(enum error_code code) {
    switch (code) {
    case ERROR_USAGE:
    case ERROR_VALUE:
        return 400;
    case ERROR_NOT_FOUND:
        return 404;
    case ERROR_DECLARATION:
    case ERROR_REFUSED:
    case ERROR_GAME:
    case ERROR_MISMATCH:
        return 409;
    case ERROR_BUSY:
        return 503;
    case ERROR_FULL:
        return 507;
    default:
        return 500;
    }
}

void visit_fail(struct visit *visit, const struct error *error) {
    int status = status_for(error->code);
    if (status == 500 || status == 507) {
        // The route's pattern, as a path may hold an invitation.
        server_log(visit->server, "%s %s: %s", visit->request->method,
                   visit->route ? visit->route->path : "a page", error->message);
    }
    visit_refuse(visit, status, "%s", error->message);
}

void visit_conclude(struct visit *visit, bool done, struct buffer *json,
                    const struct error *error) {
    if (done) {
        visit_reply_json(visit, 200, json);
    } else {
        visit_fail(visit, error);
        buffer_free(json);
    }
}

void visit_name_download(struct visit *visit, const char *file_name) {
    exchange_header(visit->exchange, "content-disposition",
                    arena_format(visit->arena, "attachment; filename=\"%s\"", file_name));
}

bool visit_read_id(const char *text, const char *subject, int *id, struct error *error) {
    long number = strtol(text, NULL, 10);
    *id = (int)number;
    return (number >= 1 && number <= INT32_MAX && !text[strspn(text, "0123456789")]) ||
           error_set(error, ERROR_NOT_FOUND, "there is no %s '%.32s'", subject, text);
}

bool visit_sees_rounds(const struct visit *visit) {
    const struct contest *contest = visit->server->contest;
    return visit->caller.admin || (contest && !contest->settings.leaderboard_hidden);
}

bool visit_is_host(const struct visit *visit) {
    int host = visit->room ? visit->room->host_seat : 0;
    return visit->match && (visit->caller.admin || (host && visit->seats & seat_bit(host)));
}

bool visit_check_live(struct visit *visit) {
    bool live = visit->room && visit->room->phase != PHASE_FINISHED;
    if (!live) {
        visit_refuse(visit, 409, "the match %s",
                     visit->match->result ? "has already ended" : "is waiting in the queue");
    }
    return live;
}

static uint64_t participants_seats(const struct visit *visit, const struct stored_match *match) {
    uint64_t seats = 0;
    for (int seat = 1; visit->caller.participant && seat <= match->seat_count; seat++) {
        seats |= match->seats[seat].participant == visit->caller.participant ? seat_bit(seat) : 0;
    }
    return match->purpose != PURPOSE_ROUND || visit_sees_rounds(visit) ? seats : 0;
}

uint64_t visit_seats_in(const struct visit *visit, const struct stored_match *match) {
    const struct caller *caller = &visit->caller;
    if (caller->match_id[0]) {
        return strcmp(caller->match_id, match->id) == 0 ? seat_bit(caller->seat) : 0;
    }
    uint64_t seats = 0;
    struct error error;
    if (caller->session && match->purpose == PURPOSE_ROOM &&
        !store_read_grants(visit->server->store, caller->session, match, &seats, &error)) {
        server_log(visit->server, "%s", error.message);
    }
    return seats | participants_seats(visit, match);
}

static int first_seat(const struct visit *visit) {
    for (int seat = 1; seat <= visit->match->seat_count; seat++) {
        if (visit->seats & seat_bit(seat)) {
            return seat;
        }
    }
    return 0;
}

static bool has_spectators_view(const struct visit *visit) {
    const struct stored_match *match = visit->match;
    const struct contest *contest = visit->server->contest;
    return match->public || (contest && contest->settings.spectator_view && match->result &&
                             match->purpose != PURPOSE_ROOM);
}

bool visit_choose_view(struct visit *visit, int *seat) {
    const char *asked = request_parameter(visit->request, "seat");
    if (!asked) {
        *seat = first_seat(visit);
        return true;
    }
    long number = strtol(asked, NULL, 10);
    if (!*asked || asked[strspn(asked, "0123456789")] || number > visit->match->seat_count) {
        visit_refuse(visit, 400, "seat: expected a whole number from 0 to %d, got '%.32s'",
                     visit->match->seat_count, asked);
        return false;
    }
    *seat = (int)number;
    if (visit->caller.admin ||
        (*seat ? (visit->seats & seat_bit(*seat)) != 0 : has_spectators_view(visit))) {
        return true;
    }
    if (*seat) {
        visit_refuse(visit, 403, "seat %d is not yours", *seat);
    } else {
        visit_refuse(visit, 403, "only the admin has the spectator's view of a private match");
    }
    return false;
}

bool visit_choose_vantage(struct visit *visit, struct vantage *vantage) {
    *vantage = (struct vantage){0};
    if (!visit_choose_view(visit, &vantage->view)) {
        return false;
    }
    if (vantage->view > 0 && !visit->caller.admin) {
        vantage->since = visit->match->seats[vantage->view].since;
        vantage->public = vantage->since > 0 && visit->match->public;
    }
    return true;
}

bool visit_choose_seat(struct visit *visit, int *seat) {
    if (!visit_choose_view(visit, seat)) {
        return false;
    }
    if (*seat == 0) {
        visit_refuse(visit, 400, "say which seat with ?seat=N, from 1");
        return false;
    }
    if (!seat_kind_is_tethered(visit->match->seats[*seat].kind)) {
        visit_refuse(visit, 409, "seat %d has no person or remote bot", *seat);
        return false;
    }
    return true;
}

const char *visit_origin(struct visit *visit) {
    return arena_format(visit->arena, "%s://%s", guards_see_tls(visit) ? "https" : "http",
                        guards_host(visit));
}
