// The files that are installed with the program: the web app, and the API's description.
#include "base/disk.h"
#include "base/hash.h"
#include "base/places.h"
#include "base/text.h"
#include "server/guards.h"

enum {
    PAGE_MAX_FILE_SIZE = 32 << 20,
    BUNDLER_HASH_SIZE = 8,
};

static const struct {
    const char *ending, *type;
} TYPES[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".json", "application/json"},
    {".map", "application/json"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".woff2", "font/woff2"},
    {".txt", "text/plain; charset=utf-8"},
    {".wasm", "application/wasm"},
    {"", "application/octet-stream"},
};

static const char *type_of(const char *path) {
    size_t i = 0;
    while (!text_ends_with(path, TYPES[i].ending)) {
        i++;
    }
    return TYPES[i].type;
}

// `caching` may be NULL, where the route's kind has said it already.
static void send_file(struct visit *visit, int status, const char *path, const char *caching) {
    const char *packed = arena_format(visit->arena, "%s.gz", path);
    bool gzip = request_accepts_gzip(visit->request) && disk_is_file(packed);
    struct buffer content = {0};
    struct error error;
    if (!disk_read(gzip ? packed : path, PAGE_MAX_FILE_SIZE, &content, &error)) {
        error.code = ERROR_SYSTEM;
        visit_fail(visit, &error);
        buffer_free(&content);
        return;
    }
    const char *tag =
        arena_format(visit->arena, "\"" HASH_FORMAT "\"", hash_bytes(content.bytes, content.size));
    const char *known = request_header(visit->request, "if-none-match");
    exchange_header(visit->exchange, "etag", tag);
    exchange_header(visit->exchange, "vary", "accept-encoding");
    if (caching) {
        exchange_header(visit->exchange, "cache-control", caching);
    }
    if (status == 200 && known && strstr(known, tag)) {
        exchange_respond(visit->exchange, 304, NULL, (struct span){0});
    } else {
        if (gzip) {
            exchange_header(visit->exchange, "content-encoding", "gzip");
        }
        exchange_respond(visit->exchange, status, type_of(path), buffer_span(&content));
    }
    buffer_free(&content);
}

// Not every browser takes 'self' to include WebSockets. None takes an IPv6 address in a policy.
static void confine_app(struct visit *visit) {
    const char *host = guards_host(visit);
    const char *sockets =
        host[0] == '[' ? "" : arena_format(visit->arena, " ws://%s wss://%s", host, host);
    exchange_header(visit->exchange, "content-security-policy",
                    arena_format(visit->arena,
                                 "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "
                                 "worker-src blob:; img-src 'self' data: blob:; "
                                 "connect-src 'self'%s; object-src 'none'; base-uri 'none'; "
                                 "form-action 'self'; frame-ancestors 'none'",
                                 sockets));
}

static const char *app_path(struct visit *visit, const char *name) {
    return arena_format(visit->arena, "%s/%s", places_shared(visit->arena, "web/app"), name);
}

// Every page is the same file: the app reads its address.
static void send_page(struct visit *visit, int status) {
    confine_app(visit);
    send_file(visit, status, app_path(visit, "index.html"), "no-cache");
}

void handle_page(struct visit *visit) {
    send_page(visit, 200);
}

void handle_missing_page(struct visit *visit) {
    send_page(visit, 404);
}

// As in "main-7KQ2VX4D.js".
static bool has_hash(const char *name) {
    const char *dash = strrchr(name, '-');
    return dash && strspn(dash + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == BUNDLER_HASH_SIZE &&
           dash[1 + BUNDLER_HASH_SIZE] == '.';
}

void handle_app_file(struct visit *visit) {
    const char *name = visit->parts[0]; // One segment, so it cannot leave the folder.
    const char *path = app_path(visit, name);
    confine_app(visit);
    if (disk_is_file(path)) {
        send_file(visit, 200, path,
                  has_hash(name) ? "public, max-age=31536000, immutable" : "no-cache");
    } else {
        visit_refuse(visit, 404, "the app has no such file; reload the page");
    }
}

void handle_openapi(struct visit *visit) {
    send_file(visit, 200, places_shared(visit->arena, "openapi.json"), NULL);
}
