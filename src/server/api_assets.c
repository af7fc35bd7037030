// The route of media: a game's own by its version, and all others from the depot by their hashes.
//
// A baked level may take many megabytes, so another thread reads and compresses those.
#include <stdlib.h>
#include <zlib.h>

#include "assets/depot.h"
#include "assets/media.h"
#include "base/disk.h"
#include "base/hash.h"
#include "server/contest/fleet.h"
#include "server/handlers.h"
#include "server/library.h"
#include "server/shelf.h"

enum {
    GZIP_WINDOW = 15 + 16, // As zlib spells it.
    GZIP_MEMORY_LEVEL = 8,
};

// Opened as a page, an SVG has an origin of its own, runs no script and fetches nothing.
static const char PICTURE_POLICY[] =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "frame-ancestors 'self'";

// It lives in the visit's arena.
struct fetch {
    struct visit *visit;
    uv_work_t work;
    const char *depot;
    uint64_t hash;
    bool gzip, found;
    struct buffer content;
};

static void respond(struct visit *visit, struct span content) {
    exchange_header(visit->exchange, "content-security-policy", PICTURE_POLICY);
    exchange_header(visit->exchange, "cache-control", "public, max-age=31536000, immutable");
    exchange_respond(visit->exchange, 200, assets_media_type(visit->parts[1]), content);
}

// Replaces the content, unless it fails.
static bool pack(struct buffer *content) {
    z_stream stream = {.next_in = content->bytes, .avail_in = (uInt)content->size};
    struct buffer packed = {0};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, GZIP_MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        return false;
    }
    stream.avail_out = (uInt)deflateBound(&stream, content->size);
    stream.next_out = buffer_reserve(&packed, stream.avail_out);
    bool done = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    packed.size = stream.total_out;
    deflateEnd(&stream);
    buffer_free(done ? content : &packed);
    *content = done ? packed : *content;
    return done;
}

// A gzip ends with the size of what it holds, which shows one that a power cut has spoilt.
static bool read_packed(struct fetch *fetch) {
    struct arena arena = {0};
    struct buffer *content = &fetch->content;
    uint32_t size = (uint32_t)disk_size_of(depot_path(fetch->depot, fetch->hash, "", &arena));
    bool found = disk_read(depot_path(fetch->depot, fetch->hash, ".gz", &arena), DISK_MAX_FILE_SIZE,
                           content, &(struct error){0}) &&
                 content->size > sizeof size &&
                 memcmp(content->bytes + content->size - sizeof size, &size, sizeof size) == 0;
    content->size = found ? content->size : 0;
    arena_free(&arena);
    return found;
}

static void read_from_depot(uv_work_t *work) {
    struct fetch *fetch = work->data;
    if (fetch->gzip && read_packed(fetch)) {
        fetch->found = true;
        return;
    }
    fetch->found = depot_get(fetch->depot, fetch->hash, &fetch->content);
    fetch->gzip = fetch->gzip && fetch->found && pack(&fetch->content);
    if (fetch->gzip) {
        depot_put(fetch->depot, fetch->hash, ".gz", buffer_span(&fetch->content),
                  &(struct error){0});
    }
}

static void send_fetched(uv_work_t *work, int status) {
    (void)status;
    struct fetch *fetch = work->data;
    struct exchange *exchange = fetch->visit->exchange;
    if (fetch->found) {
        exchange_header(exchange, "vary", "accept-encoding");
        if (fetch->gzip) {
            exchange_header(exchange, "content-encoding", "gzip");
        }
        respond(fetch->visit, buffer_span(&fetch->content));
    } else {
        visit_refuse(fetch->visit, 404, "the medium is no longer kept");
    }
    buffer_free(&fetch->content);
    exchange_release(exchange);
}

static bool read_hash(struct visit *visit, uint64_t *hash) {
    const char *digits = visit->parts[0];
    *hash = strtoull(digits, NULL, 16);
    return assets_media_kind(visit->parts[1]) != MEDIA_NONE &&
           strcmp(digits, arena_format(visit->arena, HASH_FORMAT, *hash)) == 0;
}

// A match's first scene may outrun the media that its worker brings. A version looks like a hash.
static bool may_be_under_way(struct visit *visit) {
    const struct server *server = visit->server;
    const struct fleet *fleet = server->contest ? server->contest->fleet : NULL;
    return fleet && fleet->shift_count > 0 &&
           !disk_is_folder(arena_format(visit->arena, "%s/%s", library_shelf(server->library),
                                        visit->parts[0]));
}

static void start_fetch(struct visit *visit, uint64_t hash) {
    const char *depot = visit->server->depot;
    enum media_kind kind = assets_media_kind(visit->parts[1]);
    struct fetch *fetch = ARENA_ARRAY(visit->arena, struct fetch, 1);
    *fetch = (struct fetch){visit, .work.data = fetch, .depot = depot, .hash = hash,
                            .gzip = kind == MEDIA_SPACE && request_accepts_gzip(visit->request)};
    exchange_retain(visit->exchange);
    uv_queue_work(visit->server->loop, &fetch->work, read_from_depot, send_fetched);
}

void handle_asset(struct visit *visit) {
    struct buffer picture = {0};
    struct error error;
    uint64_t hash;
    bool is_hash = read_hash(visit, &hash);
    if (library_read_asset(visit->server->library, visit->parts[0], visit->parts[1], &picture,
                           &error)) {
        respond(visit, buffer_span(&picture));
    } else if (is_hash && depot_touch(visit->server->depot, hash)) {
        start_fetch(visit, hash);
    } else if (is_hash && may_be_under_way(visit)) {
        visit_refuse(visit, 503, "no worker has brought this medium yet");
    } else {
        visit_fail(visit, &error);
    }
    buffer_free(&picture);
}
