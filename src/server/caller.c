#include "server/caller.h"

#include <strings.h>

#include "base/clock.h"
#include "server/guards.h"
#include "server/room.h"
#include "server/rooms.h"
#include "server/routes.h"
#include "server/tokens.h"
#include "store/sessions.h"

// Another scheme, such as Basic, is meant for a proxy.
const char *caller_token(const struct visit *visit) {
    static const char SCHEME[] = "Bearer";
    const char *header = request_header(visit->request, "authorization");
    if (!header || strcspn(header, " \t") != strlen(SCHEME) ||
        strncasecmp(header, SCHEME, strlen(SCHEME)) != 0) {
        return NULL;
    }
    return token_trim(header + strlen(SCHEME), visit->arena);
}

// A browser lets no page in clear, and no other host, set a cookie whose name has this prefix.
const char *caller_cookie_name(const struct visit *visit) {
    const char *name = visit->server->cookie_name;
    return guards_see_tls(visit) ? arena_format(visit->arena, "__Host-%s", name) : name;
}

const char *caller_cookie(const struct visit *visit) {
    return request_cookie(visit->request, caller_cookie_name(visit), visit->arena);
}

bool caller_find_match(struct visit *visit, const char *id, struct error *error) {
    if (visit->match && strcmp(visit->match->id, id) == 0) {
        return true;
    }
    visit->room = rooms_find(visit->server->rooms, id);
    if (visit->room) {
        visit->match = &visit->room->match;
        return true;
    }
    struct stored_match *stored = arena_allocate(visit->arena, sizeof *stored);
    bool found = store_find_match(visit->server->store, id, visit->arena, stored, error);
    visit->match = found ? stored : NULL;
    return found || error->code == ERROR_NOT_FOUND;
}

static void forget(struct visit *visit) {
    visit->caller = (struct caller){0};
    visit->match = NULL;
    visit->room = NULL;
}

static bool try_participant(struct visit *visit, const char *token, struct error *error) {
    int id = visit->server->contest ? token_read_participant(token) : 0;
    struct participant participant = {0};
    if (id &&
        !store_find_participant(visit->server->store, id, visit->arena, &participant, error)) {
        return error->code == ERROR_NOT_FOUND;
    }
    struct digest digest = digest_of(token);
    visit->caller.participant = digest_equal(&digest, &participant.token) ? id : 0;
    return true;
}

static bool try_worker(struct visit *visit, const char *token, struct error *error) {
    int id = visit->route && visit->route->rule == RULE_WORKER ? token_read_worker(token) : 0;
    struct digest stored = {0};
    if (id && !store_read_worker_digest(visit->server->store, id, &stored, error)) {
        return false;
    }
    struct digest digest = digest_of(token);
    visit->caller.worker = digest_equal(&digest, &stored) ? id : 0;
    return true;
}

static void try_admin(struct visit *visit, const char *token) {
    struct throttle *throttle = visit->server->throttle;
    const char *address = guards_address(visit);
    struct digest digest = token_admin_digest(token);
    struct caller *caller = &visit->caller;
    int64_t now = clock_now();
    caller->admin = (throttle_knows_admin(throttle, address) ||
                     !throttle_is_spent(throttle, address, COST_WRONG_TOKEN, now)) &&
                    digest_equal(&digest, &visit->server->admin_token);
    if (caller->admin) {
        throttle_note_admin(throttle, address);
    } else {
        caller->mistaken = true;
        caller->guessing = !throttle_admit(throttle, address, COST_WRONG_TOKEN, now);
    }
}

bool caller_identify_by(struct visit *visit, const char *token, struct error *error) {
    forget(visit);
    struct caller claimed = {0};
    if (token_read_claim(token, claimed.match_id, &claimed.seat)) {
        if (!caller_find_match(visit, claimed.match_id, error)) {
            return false;
        }
        if (visit->match && token_fits_seat(token, visit->match, claimed.seat)) {
            visit->caller = claimed;
            return true;
        }
        forget(visit);
    }
    if (!try_participant(visit, token, error) || !try_worker(visit, token, error)) {
        return false;
    }
    if (!visit->caller.participant && !visit->caller.worker) {
        try_admin(visit, token);
    }
    return true;
}

bool caller_identify(struct visit *visit, struct error *error) {
    const char *token = caller_token(visit);
    if (token) {
        return caller_identify_by(visit, token, error);
    }
    forget(visit);
    const char *cookie = caller_cookie(visit);
    if (!cookie) {
        return true;
    }
    struct digest digest = digest_of(cookie);
    struct stored_session session;
    if (!store_find_session(visit->server->store, &digest, &session, error)) {
        return false;
    }
    visit->caller.session = session.number;
    visit->caller.participant = visit->server->contest ? session.participant : 0;
    visit->caller.admin = digest_equal(&session.admin_token, &visit->server->admin_token);
    return true;
}
