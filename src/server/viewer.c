#include "server/viewer.h"

#include "net/sse.h"
#include "net/websocket.h"
#include "server/audience.h"

enum {
    WEBSOCKET_SERVER_ERROR = 1011
};

static struct feeds *feeds_of(const struct viewer *viewer) {
    return viewer->audience->reel->feeds;
}

static void leave(void *data) {
    static const struct exchange_handler DEAF = {0};
    struct viewer *viewer = data;
    struct audience *audience = viewer->audience;
    exchange_handle(viewer->exchange, &DEAF, NULL);
    LIST_REMOVE(viewer, in_audience);
    audience->reel->viewer_count--;
    feeds_of(viewer)->server->metrics.viewers--;
    feeds_schedule(feeds_of(viewer), audience);
}

static void on_writable(void *data) {
    struct viewer *viewer = data;
    feeds_schedule(feeds_of(viewer), viewer->audience);
}

static void begin(struct viewer *viewer) {
    viewer->begun = true;
    if (!viewer->websocket) {
        sse_begin(viewer->exchange, feeds_of(viewer)->server->settings.patience_ms / 4);
    }
    viewer_tell_of_room(viewer);
}

// Once a match has ended, the head waits for the first event: without one, the answer is 204.
void viewer_join(struct viewer *viewer, struct audience *audience) {
    static const struct exchange_handler HANDLER = {.writable = on_writable, .close = leave};
    viewer->audience = audience;
    exchange_handle(viewer->exchange, &HANDLER, viewer);
    LIST_INSERT_HEAD(&audience->viewers, viewer, in_audience);
    audience->reel->viewer_count++;
    feeds_of(viewer)->server->metrics.viewers++;
    feeds_schedule(feeds_of(viewer), audience);
    if (viewer->websocket || !audience->reel->ended) {
        begin(viewer);
    }
}

bool viewer_is_welcome(const struct viewer *viewer, const struct stored_match *match) {
    if (viewer->audience->vantage.view != VIEW_NONE) {
        return viewer->seat == 0 || digest_equal(&viewer->token, &match->seats[viewer->seat].token);
    }
    return match_is_inviting(match);
}

bool viewer_has_room(struct viewer *viewer) {
    return !viewer->begun || exchange_has_room(viewer->exchange);
}

static void send_sse(const struct viewer *viewer, const char *name, int64_t id, struct span data) {
    struct buffer *event = &feeds_of(viewer)->event;
    event->size = 0;
    sse_encode(event, name, id, data);
    exchange_write(viewer->exchange, buffer_span(event));
}

void viewer_send(struct viewer *viewer, uint32_t index, struct span event) {
    if (!viewer->begun) {
        begin(viewer);
    }
    if (viewer->websocket) {
        websocket_send_text(viewer->exchange, event);
    } else {
        send_sse(viewer, NULL, index, event);
    }
    viewer->next = index + 1;
    feeds_of(viewer)->server->metrics.events_sent++;
}

void viewer_tell_of_room(struct viewer *viewer) {
    struct buffer *room = &viewer->audience->reel->room;
    if (!viewer->wants_room || viewer->knows_room || !viewer->begun || room->size == 0 ||
        !viewer_has_room(viewer)) {
        return;
    }
    viewer->knows_room = true;
    if (viewer->websocket) {
        struct buffer *message = &feeds_of(viewer)->event;
        message->size = 0;
        buffer_format(message, "{\"room\":%s}", buffer_string(room));
        websocket_send_text(viewer->exchange, buffer_span(message));
    } else {
        send_sse(viewer, "room", -1, buffer_span(room));
    }
}

void viewer_end(struct viewer *viewer) {
    leave(viewer);
    if (viewer->websocket) {
        websocket_close(viewer->exchange, WEBSOCKET_DONE, "");
    } else if (viewer->begun) {
        exchange_end(viewer->exchange);
    } else {
        exchange_respond(viewer->exchange, 204, NULL, (struct span){0});
    }
}

void viewer_cut_off(struct viewer *viewer) {
    bool stopping = feeds_of(viewer)->server->stopping;
    const char *reason = stopping ? "the server is stopping" : "the match's replay cannot be read";
    leave(viewer);
    if (viewer->websocket) {
        websocket_close(viewer->exchange, stopping ? WEBSOCKET_GOING_AWAY : WEBSOCKET_SERVER_ERROR,
                        reason);
    } else if (viewer->begun) {
        exchange_abort(viewer->exchange);
    } else {
        exchange_refuse(viewer->exchange, stopping ? 503 : 500, reason);
    }
}
