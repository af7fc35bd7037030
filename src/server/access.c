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

static bool is_admin(const struct visit *visit) {
    return visit->caller.admin;
}

static bool is_participant(const struct visit *visit) {
    return visit->caller.participant;
}

static bool is_worker(const struct visit *visit) {
    return visit->caller.worker;
}

static bool is_member(const struct visit *visit) {
    return is_admin(visit) || is_participant(visit);
}

bool access_may_create(const struct visit *visit) {
    return is_member(visit) || visit->server->settings.open_rooms;
}

static bool is_creator_or_holder(const struct visit *visit) {
    const struct caller *caller = &visit->caller;
    return access_may_create(visit) || caller->seat ||
           (caller->session && store_has_grants(visit->server->store, caller->session));
}

static bool is_known(const struct caller *caller) {
    return caller->admin || caller->participant || caller->seat || caller->session;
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
    return (visit->match && match_is_inviting(visit->match)) || is_watcher(visit);
}

static bool is_seat(const struct visit *visit) {
    return visit->caller.seat || (visit->caller.participant && !visit->caller.session);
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
    [RULE_CREATOR] =
        {"creator", access_may_create, false,
         "creating a match needs the admin's token or a participant's, as the server was started "
         "without --open-rooms"},
    [RULE_CREATOR_OR_HOLDER] = {"creator-or-holder", is_creator_or_holder, false,
                                "this needs a seat's token, or the admin's"},
    [RULE_LISTER] = {"lister", is_lister, false,
                     "this needs a token; anyone may list the public matches, with ?public=true"},
    [RULE_ADMIN] = {"admin", is_admin, false, "this needs the admin's token"},
    [RULE_MEMBER] = {"member", is_member, false,
                     "this needs a participant's token, or the admin's"},
    [RULE_PARTICIPANT] = {"participant", is_participant, false, "this needs a participant's token"},
    [RULE_WORKER] = {"worker", is_worker, false, "this needs a worker's token"},
    [RULE_GUEST] = {"guest", is_guest, true, NOT_YOURS},
    [RULE_WATCHER] = {"watcher", is_watcher, true, NOT_YOURS},
    [RULE_PLAYER] = {"player", is_player, true, NOT_YOURS},
    [RULE_HOST] = {"host", visit_is_host, true,
                   "there is no such match, or it needs the token of its host"},
    [RULE_SEAT] = {"seat", is_seat, false,
                   "this needs a seat's token or a participant's, as the metadata `authorization: "
                   "Bearer TOKEN`"},
};

const char *access_rule_name(enum rule rule) {
    return RULES[rule].name;
}

static void refuse_haste(struct visit *visit, const char *what) {
    visit->server->metrics.requests_throttled++;
    visit_refuse(visit, 429, "too many %s from this address; try again in a second", what);
}

// A whole class may share one address.
static const char *payer_of(struct visit *visit) {
    int id = visit->caller.participant;
    return id ? arena_format(visit->arena, "participant %d", id) : guards_address(visit);
}

// A bot's calls are paced by its match, and a worker's by its jobs.
static bool is_exempt(const struct visit *visit) {
    return is_admin(visit) || is_worker(visit) ||
           (visit->route->rule == RULE_SEAT && is_seat(visit));
}

bool access_charge(struct visit *visit, enum cost cost) {
    bool paid = is_exempt(visit) ||
                throttle_admit(visit->server->throttle, payer_of(visit), cost, clock_now());
    if (!paid) {
        refuse_haste(visit, "requests");
    }
    return paid;
}

void access_refuse_token(struct visit *visit) {
    if (visit->caller.guessing) {
        refuse_haste(visit, "wrong tokens");
    } else {
        visit_refuse(visit, 401, "this token is wrong, or no longer valid");
    }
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
    return (!charged || access_charge(visit, visit->route->cost)) && apply_rule(visit);
}
