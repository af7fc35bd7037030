#include "server/workbench.h"

#include "base/json.h"
#include "net/websocket.h"
#include "server/room.h"

void workbench_free(struct workbench *workbench) {
    buffer_free(&workbench->backlog);
}

static void send_lines(const struct subscriber *subscriber, struct span lines) {
    if (lines.size > 0 && subscriber_is_host(subscriber)) {
        struct buffer json = {0};
        buffer_text(&json, "{\"type\":\"console\",\"text\":");
        json_write_string(&json, (const char *)lines.bytes, lines.size);
        buffer_byte(&json, '}');
        websocket_send_text(subscriber->exchange, buffer_span(&json));
        buffer_free(&json);
    }
}

static void remember(struct buffer *backlog, struct span line) {
    buffer_append(backlog, line.bytes, line.size);
    buffer_byte(backlog, '\n');
    if (backlog->size > WORKBENCH_BACKLOG) {
        const uint8_t *latest = backlog->bytes + backlog->size - WORKBENCH_BACKLOG;
        const uint8_t *end = memchr(latest, '\n', WORKBENCH_BACKLOG);
        buffer_drop_front(backlog, (size_t)(end + 1 - backlog->bytes));
    }
}

void workbench_say(struct room *room, struct span line) {
    if (room->match.purpose != PURPOSE_ROOM) {
        return;
    }
    server_log(room->server, "%.*s", (int)line.size, (const char *)line.bytes);
    remember(&room->workbench.backlog, line);
    const struct subscriber *subscriber;
    LIST_FOREACH(subscriber, &room->subscribers, in_room) {
        send_lines(subscriber, line);
    }
}

void workbench_greet(const struct subscriber *subscriber) {
    struct span lines = buffer_span(&subscriber->room->workbench.backlog);
    lines.size -= lines.size > 0;
    send_lines(subscriber, lines);
}

static const char *find_obstacle(const struct room *room) {
    if (room->match.purpose != PURPOSE_ROOM) {
        return "a contest's match keeps its scripts";
    }
    if (!room->secluded) {
        return "this match runs no script of the host's own; give a map or a mod by its path";
    }
    return room->pause ? ROOM_IS_PAUSED : NULL;
}

bool workbench_reload(struct room *room, struct error *error) {
    const char *obstacle = find_obstacle(room);
    if (obstacle) {
        return error_set(error, ERROR_REFUSED, "%s", obstacle);
    }
    if (!room_check_running(room, error)) {
        return false;
    }
    berth_send(&room->berth, (struct note){.kind = NOTE_RELOAD_WANTED});
    return true;
}

bool workbench_ask_for_profile(struct visit *visit, struct error *error) {
    struct room *room = visit->room;
    if (!room_check_running(room, error)) {
        return false;
    }
    if (room->workbench.asking) {
        return error_set(error, ERROR_BUSY, "the scripts are being listed; try again in a moment");
    }
    exchange_retain(visit->exchange);
    room->workbench.asking = visit;
    berth_send(&room->berth, (struct note){.kind = NOTE_PROFILE_WANTED});
    return true;
}

static void let_go(struct workbench *workbench) {
    exchange_release(workbench->asking->exchange);
    workbench->asking = NULL;
}

void workbench_hear_profile(struct room *room, struct span text) {
    if (room->workbench.asking) {
        struct buffer json = {0};
        buffer_text(&json, "{\"output\":");
        json_write_string(&json, (const char *)text.bytes, text.size);
        buffer_byte(&json, '}');
        visit_reply_json(room->workbench.asking, 200, &json);
        let_go(&room->workbench);
    }
}

void workbench_hear_end(struct room *room) {
    if (room->workbench.asking) {
        visit_refuse(room->workbench.asking, 409, "the match has already ended");
        let_go(&room->workbench);
    }
}
