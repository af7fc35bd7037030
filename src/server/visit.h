// A visit: a request that has passed its route's rule, and all that its handler needs.
//
// It lives in its exchange's arena. A handler that answers later retains the exchange until then,
// or gives it a handler of its own to hear of its closing.
#pragma once

#include "replay/vantage.h"
#include "server/server.h"
#include "store/matches.h"

// Who is asking, by a token or by a browser's cookie.
struct caller {
    bool admin;
    int participant; // An id, or 0. The admin is never one.
    int worker;      // The id of a worker's token, or 0. Only workers' routes know those.
    int64_t session; // A browser's, or 0.
    char match_id[MATCH_ID_SIZE + 1]; // Of a seat's token, or empty.
    int seat;
    bool mistaken; // Its token is nobody's. Only a route for anyone lets such a caller in.
    bool guessing; // Its address has sent too many of those.
};

struct visit {
    struct server *server;
    struct exchange *exchange;
    const struct request *request;
    struct arena *arena;
    const struct route *route;
    struct caller caller;
    const char *parts[2]; // What stood for each {name} in the route's path.
    int retry_seconds;    // For a refusal with 429 or 503, if it is more than one.
    struct span body;     // For a route that takes one.

    // For a route with a match in its path, and for a gRPC call with a seat's token. The first two
    // hold only until the handler returns.
    const struct stored_match *match;
    struct room *room; // NULL once the match is only in the store.
    uint64_t seats;    // Those of the match that the caller holds, as seat_bit.
    bool watcher;      // Whether the caller may see its scenes. If not, it is only a guest.
};

// Each ends the visit. The first also frees the buffer.
void visit_reply_json(struct visit *visit, int status, struct buffer *json);
void visit_refuse(struct visit *visit, int status, const char *format, ...) PRINTF_LIKE(3);

// With the status that fits the error's code. A failure of the host is logged too.
void visit_fail(struct visit *visit, const struct error *error);

// Ends the visit with the JSON if it is `done`, and else with the error. It frees the buffer.
void visit_conclude(struct visit *visit, bool done, struct buffer *json, const struct error *error);

// Has a browser save the response under a name, which must need no escaping.
void visit_name_download(struct visit *visit, const char *file_name);

// A number from 1 in a path or a query. Anything else is ERROR_NOT_FOUND: no such `subject`.
bool visit_read_id(const char *text, const char *subject, int *id, struct error *error);

// Whether the caller may know how rounds are going. Even one's own results would tell.
bool visit_sees_rounds(const struct visit *visit);

// Whether the caller may pause the visit's match, save it, and change its options.
bool visit_is_host(const struct visit *visit);

// Whether that match has a room, and has not ended. Returns false after refusing.
bool visit_check_live(struct visit *visit);

// The seats that the caller holds in any match, as seat_bit.
uint64_t visit_seats_in(const struct visit *visit, const struct stored_match *match);

// The seat whose view is asked for with ?seat=N, or 0 for the spectator's. The default is the
// caller's first seat, else the spectator's. Returns false after refusing one that is not theirs.
// A spectator may see more than a player, so that view is the admin's, unless the match is public
// or a contest has opened it.
bool visit_choose_view(struct visit *visit, int *seat);

// The same, with how much of its past the caller may be shown.
bool visit_choose_vantage(struct visit *visit, struct vantage *vantage);

// The same for a seat to play, or to give up: it must be a person's or a remote bot's.
bool visit_choose_seat(struct visit *visit, int *seat);

// How this caller reaches the server, such as "https://host:8420".
const char *visit_origin(struct visit *visit);
