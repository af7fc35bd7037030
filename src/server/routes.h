// The routes: all that the server answers, who may ask, and what it costs them.
#pragma once

#include "server/handlers.h"
#include "server/throttle.h"

// access.c says what each means.
enum rule {
    RULE_ANYONE,
    RULE_MONITOR,
    RULE_CREATOR,
    RULE_CREATOR_OR_HOLDER,
    RULE_LISTER,
    RULE_ADMIN,
    RULE_MEMBER,
    RULE_PARTICIPANT,
    RULE_WORKER,
    RULE_GUEST, // These four are about the match whose id is the path's first part.
    RULE_WATCHER,
    RULE_PLAYER,
    RULE_HOST,
    RULE_SEAT, // About the match of the caller's token.
    RULE_COUNT,
};

// It decides the headers that a response gets.
enum route_kind {
    ROUTE_API,
    ROUTE_PAGE,
    ROUTE_FILE, // Its handler says how it is cached and confined.
    ROUTE_GRPC,
};

struct route {
    const char *method; // GET stands for HEAD too.
    const char *path;   // {name} stands for one segment, and {name...} for all the rest.
    enum rule rule;
    route_handler *handle;
    enum route_kind kind;
    enum cost cost;
    size_t most_body; // 0 if it takes none.
    bool secret;      // Whether a token may be in its body, or in its answer.
    bool contest;     // Whether only a contest has it.
};

enum {
    ROUTE_MAX_SMALL_BODY = 4 << 10,
    ROUTE_MAX_STATE_BODY = 64 << 10,
    ROUTE_MAX_MATCH_BODY = 256 << 10,
    ROUTE_MAX_ROSTER_BODY = 2 << 20,
    ROUTE_MAX_REPLAY_BODY = 32 << 20,
};

extern const struct route ROUTES[]; // Ended by one without a method.

// For a browser that asks for any other page.
extern const struct route MISSING_PAGE_ROUTE;
