#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "replay/packer.h"
#include "server/audience.h"

enum {
    TURN_MS = 2 // The loop gets on with other things after this long.
};

struct feeds *feeds_open(struct server *server) {
    struct feeds *feeds = memory_zeroed(sizeof *feeds);
    feeds->server = server;
    feeds->packer = packer_open(PACKING_QUICK);
    feeds->unpacker = unpacker_open();
    TAILQ_INIT(&feeds->due);
    TAILQ_INIT(&feeds->tapes);
    uv_timer_init(server->loop, &feeds->sweeper);
    uv_idle_init(server->loop, &feeds->usher);
    feeds->sweeper.data = feeds->usher.data = feeds;
    feeds->open_handles = 2;
    return feeds;
}

static void on_handle_closed(uv_handle_t *handle) {
    struct feeds *feeds = handle->data;
    if (--feeds->open_handles == 0) {
        free(feeds);
    }
}

void feeds_close(struct feeds *feeds) {
    if (!feeds) {
        return;
    }
    while (!LIST_EMPTY(&feeds->audiences)) {
        audience_close(LIST_FIRST(&feeds->audiences));
    }
    packer_close(feeds->packer);
    unpacker_close(feeds->unpacker);
    buffer_free(&feeds->piece);
    buffer_free(&feeds->event);
    uv_close((uv_handle_t *)&feeds->sweeper, on_handle_closed);
    uv_close((uv_handle_t *)&feeds->usher, on_handle_closed);
}

static void serve_audiences(uv_idle_t *usher) {
    struct feeds *feeds = usher->data;
    int64_t deadline = clock_now() + TURN_MS * CLOCK_MILLISECOND;
    while (!TAILQ_EMPTY(&feeds->due) && clock_now() < deadline) {
        struct audience *audience = TAILQ_FIRST(&feeds->due);
        TAILQ_REMOVE(&feeds->due, audience, in_due);
        audience->due = false;
        if (LIST_EMPTY(&audience->viewers)) {
            audience_close(audience);
        } else if (audience_serve(audience)) {
            feeds_schedule(feeds, audience);
        }
    }
    if (TAILQ_EMPTY(&feeds->due)) {
        uv_idle_stop(usher);
    }
}

void feeds_schedule(struct feeds *feeds, struct audience *audience) {
    if (!audience->due) {
        audience->due = true;
        TAILQ_INSERT_TAIL(&feeds->due, audience, in_due);
        uv_idle_start(&feeds->usher, serve_audiences);
    }
}

struct reel *feeds_find_reel(struct feeds *feeds, const struct stored_match *match) {
    struct audience *audience;
    LIST_FOREACH(audience, &feeds->audiences, in_feeds) {
        if (audience->reel->number == match->number) {
            return reel_retain(audience->reel);
        }
    }
    return reel_open_stored(feeds, match);
}
