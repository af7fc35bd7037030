#include "server/guards.h"

#include <arpa/inet.h>
#include <strings.h>

#include "base/text.h"
#include "net/websocket.h"
#include "server/caller.h"

enum {
    HOST_MAX_SIZE = 260 // A name in the DNS, and a port.
};

// The last entry is our own proxy's. A client may have written those before it.
static const char *forwarded(const struct visit *visit, const char *name) {
    if (!visit->server->settings.proxied) {
        return NULL;
    }
    const char *value = NULL;
    for (const struct field *header = visit->request->headers; header->name; header++) {
        value = strcmp(header->name, name) == 0 ? header->value : value;
    }
    if (!value) {
        return NULL;
    }
    const char *comma = strrchr(value, ',');
    value = comma ? comma + 1 + strspn(comma + 1, " \t") : value;
    return *value ? value : NULL;
}

const char *guards_address(const struct visit *visit) {
    const char *address = forwarded(visit, "x-forwarded-for");
    return address ? address : visit->request->peer.address;
}

const char *guards_host(const struct visit *visit) {
    const char *host = forwarded(visit, "x-forwarded-host");
    host = host ? host : visit->request->authority;
    return *host
               ? host
               : arena_format(visit->arena, "localhost:%d", listener_port(visit->server->listener));
}

bool guards_see_tls(const struct visit *visit) {
    const char *scheme = forwarded(visit, "x-forwarded-proto");
    return scheme ? strcasecmp(scheme, "https") == 0 || strcasecmp(scheme, "wss") == 0
                  : visit->request->peer.secure;
}

void guards_confine(struct visit *visit, enum route_kind kind) {
    struct exchange *exchange = visit->exchange;
    if (kind == ROUTE_GRPC) {
        return;
    }
    exchange_header(exchange, "x-content-type-options", "nosniff");
    exchange_header(exchange, "referrer-policy", "same-origin"); // A page's address can invite.
    exchange_header(exchange, "cross-origin-resource-policy", "same-origin");
    if (kind == ROUTE_API) {
        exchange_header(exchange, "cache-control", "no-store");
        exchange_header(exchange, "content-security-policy",
                        "default-src 'none'; frame-ancestors 'none'");
    }
}

static bool is_address(const char *name) {
    struct in_addr ignored;
    return name[0] == '[' || inet_pton(AF_INET, name, &ignored) == 1;
}

// Another site can point its own name at 127.0.0.1, and so become this server's origin. It cannot
// do that over TLS, and no browser speaks HTTP/2 in clear.
static bool may_be_rebound(const struct visit *visit, const char *host) {
    const struct server *server = visit->server;
    if (server->settings.proxied || !listener_is_loopback(server->listener) ||
        visit->request->peer.secure || visit->request->http2) {
        return false;
    }
    const char *name = arena_copy(visit->arena, host, strcspn(host, ":"));
    return !is_address(name) && strcasecmp(name, "localhost") != 0 &&
           !text_ends_with(name, ".localhost") && strcasecmp(name, server->settings.host) != 0;
}

// The host goes into links and policies, so it may hold nothing but a name and a port.
static bool check_host(struct visit *visit) {
    const char *host = guards_host(visit);
    size_t size =
        strspn(host, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:[]%");
    if (host[size] || size > HOST_MAX_SIZE) {
        visit_refuse(visit, 400, "the Host header is not a host's name and port, of up to %d bytes",
                     HOST_MAX_SIZE);
        return false;
    }
    if (may_be_rebound(visit, host)) {
        visit_refuse(visit, 403,
                     "this server answers only to localhost, not to %s; if a proxy stands in front "
                     "of it, start it with --behind-proxy",
                     host);
        return false;
    }
    return true;
}

static bool is_exposed(const struct visit *visit) {
    const struct peer *peer = &visit->request->peer;
    return !peer->loopback && !peer->secure && !visit->server->settings.proxied;
}

static bool check_secrecy(struct visit *visit) {
    const struct route *route = visit->route;
    if (!is_exposed(visit)) {
        return true;
    }
    const char *host = guards_host(visit);
    if (route->kind == ROUTE_PAGE) {
        const char *target = visit->request->target[0] == '/' ? visit->request->target : "/";
        exchange_header(visit->exchange, "location",
                        arena_format(visit->arena, "https://%s%s", host, target));
        exchange_respond(visit->exchange, 307, NULL, (struct span){0});
        return false;
    }
    if (route->secret || caller_token(visit) || caller_cookie(visit)) {
        visit_refuse(visit, 403,
                     "away from the server's own machine, tokens travel only over TLS: use "
                     "https://%s",
                     host);
        return false;
    }
    return true;
}

// A program sends neither header. A browser always sends one, which no page can forge.
static bool is_from_another_site(struct visit *visit) {
    const char *site = request_header(visit->request, "sec-fetch-site");
    if (site) {
        return strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0;
    }
    const char *origin = request_header(visit->request, "origin");
    if (!origin || strcasecmp(origin, visit_origin(visit)) == 0) {
        return false;
    }
    // A proxy may end TLS without saying so.
    return !visit->server->settings.proxied ||
           strcasecmp(origin, arena_format(visit->arena, "https://%s", guards_host(visit))) != 0;
}

static bool check_site(struct visit *visit) {
    bool acts = strcmp(visit->route->method, "GET") != 0 || websocket_is_wanted(visit->request);
    if (acts && is_from_another_site(visit)) {
        visit_refuse(visit, 403, "only pages of %s may ask this, not those of another site",
                     visit_origin(visit));
        return false;
    }
    return true;
}

bool guards_admit(struct visit *visit) {
    return check_host(visit) && check_secrecy(visit) && check_site(visit);
}
