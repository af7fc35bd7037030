#include "server/access.h"

#include "base/clock.h"
#include "server/caller.h"
#include "server/guards.h"
#include "store/sessions.h"

static bool is_anyone(const struct visit *visit) {
    (void)visit;
    return true;
}

// Behind a proxy, everybody comes from this machine.
static bool is_monitor(const struct visit *visit) {
    return visit->caller.admin ||
           (visit->request->peer.loopback && !visit->server->settings.proxied &&
            !request_header(visit->request, "x-forwarded-for"));
}

bool access_may_create(const struct visit *visit) {
    return visit->caller.admin || visit->server->settings.open_rooms;
}

static bool is_creator_or_holder(const struct visit *visit) {
    const struct caller *caller = &visit->caller;
    return access_may_create(visit) || caller->seat ||
           (caller->session && store_has_grants(visit->server->store, caller->session));
}

static bool is_known(const struct caller *caller) {
    return caller->admin || caller->seat || caller->session;
}

static bool is_lister(const struct visit *visit) {
    const char *public = request_parameter(visit->request, "public");
    return is_known(&visit->caller) || (public && strcmp(public, "true") == 0);
}

static bool is_player(const struct visit *visit) {
    return visit->match && (visit->caller.admin || visit->seats);
}

static bool is_watcher(const struct visit *visit) {
    return is_player(visit) || (visit->match && visit->match->public);
}

// To know a match's id is to be invited to its open seats.
static bool is_guest(const struct visit *visit) {
    const struct stored_match *match = visit->match;
    for (int seat = 1; match && seat <= match->seat_count; seat++) {
        if (match->status == STATUS_WAITING && match->seats[seat].kind == SEAT_OPEN) {
            return true;
        }
    }
    return is_watcher(visit);
}

static bool is_seat(const struct visit *visit) {
    return visit->caller.seat;
}

// A stranger hears the same of a match that exists and of one that does not.
#define NOT_YOURS "there is no such match, or it needs the token of one of its seats"

static const struct {
    const char *name;
    bool (*allows)(const struct visit *visit);
    bool has_match; // In its path.
    const char *refusal;
} RULES[RULE_COUNT] = {
    [RULE_ANYONE] = {"anyone", is_anyone, false, NULL},
    [RULE_MONITOR] = {"monitor", is_monitor, false,
                      "away from the server's own machine, this needs the admin's token"},
    [RULE_CREATOR] = {"creator", access_may_create, false,
                      "creating a match needs the admin's token, as the server was started "
                      "without --open-rooms"},
    [RULE_CREATOR_OR_HOLDER] = {"creator-or-holder", is_creator_or_holder, false,
                                "this needs a seat's token, or the admin's"},
    [RULE_LISTER] = {"lister", is_lister, false,
                     "this needs a token; anyone may list the public matches, with ?public=true"},
    [RULE_GUEST] = {"guest", is_guest, true, NOT_YOURS},
    [RULE_WATCHER] = {"watcher", is_watcher, true, NOT_YOURS},
    [RULE_PLAYER] = {"player", is_player, true, NOT_YOURS},
    [RULE_SEAT] = {"seat", is_seat, false,
                   "this needs a seat's token, as the metadata `authorization: Bearer SEAT-...`"},
};

const char *access_rule_name(enum rule rule) {
    return RULES[rule].name;
}

static bool can_pay(struct visit *visit, enum cost cost) {
    if (throttle_admit(visit->server->throttle, guards_address(visit), cost, clock_now())) {
        return true;
    }
    visit->server->metrics.requests_throttled++;
    visit_refuse(visit, 429, "too many %s from this address; try again in a second",
                 cost == COST_WRONG_TOKEN ? "wrong tokens" : "requests");
    return false;
}

void access_refuse_token(struct visit *visit) {
    if (can_pay(visit, COST_WRONG_TOKEN)) {
        visit_refuse(visit, 401, "this token is wrong, or no longer valid");
    }
}

// A bot's calls are paced by its match.
static bool is_exempt(const struct visit *visit) {
    return visit->caller.admin || (visit->route->rule == RULE_SEAT && visit->caller.seat);
}

static bool apply_rule(struct visit *visit) {
    enum rule rule = visit->route->rule;
    struct error error;
    if (RULES[rule].has_match && !caller_find_match(visit, visit->parts[0], &error)) {
        visit_fail(visit, &error);
        return false;
    }
    visit->seats = visit->match ? visit_seats_in(visit, visit->match) : 0;
    visit->watcher = is_watcher(visit);
    if (RULES[rule].allows(visit)) {
        return true;
    }
    if (RULES[rule].has_match && visit->caller.admin) {
        visit_refuse(visit, 404, "there is no such match");
    } else {
        visit_refuse(visit, is_known(&visit->caller) ? 403 : 401, "%s", RULES[rule].refusal);
    }
    return false;
}

bool access_admit(struct visit *visit, bool charged) {
    struct error error;
    if (!caller_identify(visit, &error)) {
        visit_fail(visit, &error);
        return false;
    }
    if (visit->caller.mistaken && visit->route->rule != RULE_ANYONE) {
        access_refuse_token(visit);
        return false;
    }
    return (!charged || is_exempt(visit) || can_pay(visit, visit->route->cost)) &&
           apply_rule(visit);
}
