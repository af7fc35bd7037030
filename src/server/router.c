#include "server/router.h"

#include "base/memory.h"
#include "net/grpc.h"
#include "server/access.h"
#include "server/guards.h"

// Notes what stands for each {name} of the pattern, which is never empty.
static bool path_fits(const char *pattern, const char *path, struct span *parts) {
    while (*pattern) {
        if (*pattern != '{') {
            if (*pattern++ != *path++) {
                return false;
            }
            continue;
        }
        pattern = strchr(pattern, '}') + 1;
        size_t size = pattern[-2] == '.' ? strlen(path) : strcspn(path, "/");
        if (size == 0) {
            return false;
        }
        *parts++ = (struct span){(const uint8_t *)path, size};
        path += size;
    }
    return !*path;
}

static bool takes_method(const struct route *route, const char *method) {
    return strcmp(route->method, strcmp(method, "HEAD") == 0 ? "GET" : method) == 0;
}

static bool find_route(struct visit *visit, bool is_call) {
    for (const struct route *route = ROUTES; route->method; route++) {
        struct span parts[COUNT_OF(visit->parts)] = {0};
        if ((route->kind == ROUTE_GRPC) == is_call && takes_method(route, visit->request->method) &&
            path_fits(route->path, visit->request->path, parts)) {
            for (size_t i = 0; i < COUNT_OF(parts) && parts[i].bytes; i++) {
                visit->parts[i] = arena_copy(visit->arena, parts[i].bytes, parts[i].size);
            }
            visit->route = route;
            return true;
        }
    }
    return false;
}

// As the Allow header lists them, or NULL if no route has this path.
static const char *methods_for(const struct visit *visit) {
    const char *all = NULL;
    for (const struct route *route = ROUTES; route->method; route++) {
        struct span parts[COUNT_OF(visit->parts)];
        if (route->kind != ROUTE_GRPC && path_fits(route->path, visit->request->path, parts)) {
            const char *own = takes_method(route, "HEAD") ? "GET, HEAD" : route->method;
            all = all ? arena_format(visit->arena, "%s, %s", all, own) : own;
        }
    }
    return all;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool wants_page(const struct request *request) {
    const char *accepted = request_header(request, "accept");
    return takes_method(&MISSING_PAGE_ROUTE, request->method) && accepted &&
           strstr(accepted, "text/html") && !starts_with(request->path, "/api/") &&
           !starts_with(request->path, "/assets/");
}

static void refuse_call(struct visit *visit) {
    grpc_finish(visit->exchange, GRPC_UNIMPLEMENTED,
                "there is no such method: a game's service has Join, DoAction and Play");
}

static void refuse_request(struct visit *visit) {
    const char *methods = methods_for(visit);
    const char *type = request_header(visit->request, "content-type");
    guards_confine(visit, ROUTE_API);
    if (methods) {
        exchange_header(visit->exchange, "allow", methods);
        visit_refuse(visit, 405, "this route takes only %s", methods);
    } else if (type && starts_with(type, "application/grpc")) {
        visit_refuse(visit, 415, "gRPC needs POST over HTTP/2, through every proxy too");
    } else {
        visit_refuse(visit, 404, "there is no such route; /api/openapi.json lists them");
    }
}

static bool is_serving(struct visit *visit) {
    if (visit->server->stopping) {
        visit_refuse(visit, 503, "the server is stopping");
    }
    return !visit->server->stopping;
}

// While the body came, the room may have gone or a token lapsed. So the rule is applied again.
static void receive_body(void *data, struct span body) {
    struct visit *visit = data;
    visit->body = body;
    if (is_serving(visit) && access_admit(visit, false)) {
        visit->route->handle(visit);
    }
}

static void follow_route(struct visit *visit) {
    static const struct exchange_handler READING = {.receive = receive_body};
    const struct route *route = visit->route;
    guards_confine(visit, route->kind);
    if (!is_serving(visit) || !guards_admit(visit) || !access_admit(visit, true)) {
        return;
    }
    if (route->contest && !visit->server->contest) {
        visit_refuse(visit, 404, "this server has no contest; start it with --contest GAME");
    } else if (route->most_body > 0) {
        exchange_handle(visit->exchange, &READING, visit);
        exchange_read_body(visit->exchange, route->most_body);
    } else {
        route->handle(visit);
    }
}

void router_accept(void *server, struct exchange *exchange) {
    struct arena *arena = exchange_arena(exchange);
    struct visit *visit = arena_allocate(arena, sizeof *visit);
    *visit = (struct visit){.server = server,
                            .exchange = exchange,
                            .request = exchange_request(exchange),
                            .arena = arena};
    bool is_call = grpc_is_call(visit->request);
    if (find_route(visit, is_call)) {
        follow_route(visit);
    } else if (is_call) {
        refuse_call(visit);
    } else if (wants_page(visit->request) && !methods_for(visit)) {
        visit->route = &MISSING_PAGE_ROUTE;
        follow_route(visit);
    } else {
        refuse_request(visit);
    }
}
