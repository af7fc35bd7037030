#include "server/subscriber.h"

#include <stdlib.h>

#include "base/json.h"
#include "net/websocket.h"
#include "runner/snapshots.h"
#include "server/library.h"
#include "server/room.h"
#include "server/summary.h"

enum {
    CLOSE_EVICTED = WEBSOCKET_PRIVATE,
    CLOSE_OTHER_PROTOCOL = WEBSOCKET_PRIVATE + 1,
    LEAST_LAG = 8, // Snapshots.
    LOCK_STEP_RATE = 30,
};

bool subscriber_check_protocol(struct visit *visit) {
    const char *asked = request_parameter(visit->request, "protocol");
    const char *spoken = arena_format(visit->arena, "%d", SUBSCRIBER_PROTOCOL);
    if (asked && strcmp(asked, spoken) == 0) {
        return true;
    }
    websocket_close(visit->exchange, CLOSE_OTHER_PROTOCOL,
                    arena_format(visit->arena,
                                 "this server speaks protocol %s, and this client another; reload "
                                 "the page, or update the client",
                                 spoken));
    return false;
}

static void greet(const struct subscriber *subscriber, const struct room *room) {
    const fray_game *game = room->edition->rules.game;
    struct buffer json = {0};
    buffer_format(&json,
                  "{\"type\":\"hello\",\"protocol\":%d,\"asset_root\":\"" ASSET_ROUTE_FORMAT "\"",
                  SUBSCRIBER_PROTOCOL, room->edition->version);
    json_member_text(&json, "game", game->name);
    json_member_text(&json, "author", game->author);
    json_member_text(&json, "game_version", game->version);
    buffer_text(&json, ",\"base\":{");
    json_member_text(&json, "name", room->edition->lineage[0]);
    json_member_text(&json, "author", room->edition->base_author);
    json_member_text(&json, "version", room->edition->base_version);
    buffer_byte(&json, '}');
    json_member_text(&json, "version", room->edition->version);
    json_member_integer(&json, "tick_rate", game->tick_rate);
    json_member_integer(&json, "snapshot_rate", room->tempo.snapshot_rate);
    json_member_integer(&json, "seat", subscriber->view);
    buffer_byte(&json, '}');
    websocket_send_text(subscriber->exchange, buffer_span(&json));
    buffer_free(&json);
}

static void tell_of_room(const struct subscriber *subscriber, const struct visit *visit) {
    struct buffer json = {0};
    buffer_text(&json, "{\"type\":\"room\",\"room\":");
    summary_write(&json, visit->match, visit->room, visit);
    buffer_byte(&json, '}');
    websocket_send_text(subscriber->exchange, buffer_span(&json));
    buffer_free(&json);
}

// A seat's new holder must not see what its substitute does.
static bool must_wait(const struct subscriber *subscriber) {
    const struct room *room = subscriber->room;
    return room->phase <= PHASE_LOADING ||
           (subscriber->view > 0 && room->seats[subscriber->view].substitute == SUBSTITUTE_LEAVING);
}

static void ask_for_whole(struct subscriber *subscriber) {
    subscriber->following = FOLLOWING_SOON;
    subscriber->request = ++subscriber->room->follow_count;
    if (!must_wait(subscriber)) {
        berth_send(&subscriber->room->berth, (struct note){NOTE_FOLLOW, .seat = subscriber->view,
                                                           .tether = subscriber->request});
    }
}

void subscriber_join(struct subscriber *subscriber, struct visit *visit, int view, bool plays) {
    *subscriber = (struct subscriber){.exchange = visit->exchange, .view = view, .plays = plays};
    struct room *room = visit->room;
    if (room) {
        greet(subscriber, room);
    }
    tell_of_room(subscriber, visit);
    if (room && room->phase != PHASE_FINISHED) {
        subscriber->room = room;
        subscriber->admin = visit->caller.admin;
        subscriber->needs_token = !plays && !visit->caller.admin && view > 0;
        subscriber->token = view > 0 ? room->match.seats[view].token : (struct digest){0};
        room->watcher_count += !plays;
        room->server->metrics.viewers += !plays;
        LIST_INSERT_HEAD(&room->subscribers, subscriber, in_room);
        workbench_greet(subscriber);
        ask_for_whole(subscriber);
    }
}

void subscriber_leave(struct subscriber *subscriber) {
    struct room *room = subscriber->room;
    if (!room) {
        return;
    }
    LIST_REMOVE(subscriber, in_room);
    subscriber->room = NULL;
    room->watcher_count -= !subscriber->plays;
    room->server->metrics.viewers -= !subscriber->plays;
    const struct subscriber *other = LIST_FIRST(&room->subscribers);
    while (other && other->view != subscriber->view) {
        other = LIST_NEXT(other, in_room);
    }
    if (!other) {
        berth_send(&room->berth, (struct note){NOTE_UNFOLLOW, .seat = subscriber->view});
    }
}

// The kernel would take minutes of snapshots, so only the client can say how far behind it is.
static uint32_t most_lag(const struct room *room) {
    int rate = room->tempo.real_time ? room->tempo.snapshot_rate : LOCK_STEP_RATE;
    int lag = rate * SUBSCRIBER_LAG_SECONDS;
    return (uint32_t)(lag > LEAST_LAG ? lag : LEAST_LAG);
}

void subscriber_acknowledge(struct subscriber *subscriber, struct reader *message) {
    uint64_t count = reader_varint(message);
    if (count > subscriber->received && count <= subscriber->sent) {
        subscriber->received = (uint32_t)count;
    }
    if (subscriber->room && subscriber->following == FOLLOWING_LATER &&
        subscriber->received == subscriber->sent) {
        ask_for_whole(subscriber);
    }
}

void subscribers_greet_worker(struct room *room) {
    struct subscriber *subscriber;
    LIST_FOREACH(subscriber, &room->subscribers, in_room) {
        ask_for_whole(subscriber);
    }
}

void subscribers_greet_seat(struct room *room, int seat) {
    struct subscriber *subscriber;
    LIST_FOREACH(subscriber, &room->subscribers, in_room) {
        if (subscriber->view == seat && subscriber->following == FOLLOWING_SOON) {
            ask_for_whole(subscriber);
        }
    }
}

// A whole snapshot is only for whoever asked. If they have gone, its view may have been unfollowed
// for a while, and the changes that come next are not from it.
void subscribers_hear(struct room *room, const struct note *note) {
    struct snapshot snapshot = snapshot_of_note(note);
    enum following wanting = snapshot.whole ? FOLLOWING_SOON : FOLLOWING_NOW;
    struct subscriber *subscriber;
    LIST_FOREACH(subscriber, &room->subscribers, in_room) {
        if (subscriber->following != wanting || !view_mask_has(snapshot.views, subscriber->view) ||
            (snapshot.whole && subscriber->request != note->tether)) {
            continue;
        }
        uint32_t lag = subscriber->sent - subscriber->received;
        if (lag >= most_lag(room) || (lag > 0 && !exchange_has_room(subscriber->exchange))) {
            subscriber->following = FOLLOWING_LATER;
        } else {
            websocket_send_binary(subscriber->exchange, snapshot.message);
            subscriber->following = FOLLOWING_NOW;
            subscriber->sent++;
        }
    }
}

void subscribers_tell(struct room *room, struct span message) {
    const struct subscriber *subscriber;
    LIST_FOREACH(subscriber, &room->subscribers, in_room) {
        websocket_send_text(subscriber->exchange, message);
    }
}

// A seat can be given up and taken by another, whose view is not for its earlier holder.
static void dismiss_the_unwelcome(struct room *room) {
    for (struct subscriber *next = LIST_FIRST(&room->subscribers); next;) {
        struct subscriber *subscriber = next;
        next = LIST_NEXT(next, in_room);
        if (subscriber->needs_token &&
            !digest_equal(&subscriber->token, &room->match.seats[subscriber->view].token)) {
            websocket_close(subscriber->exchange, CLOSE_EVICTED, "the seat has been given up");
            subscriber_leave(subscriber);
        }
    }
}

bool subscriber_is_host(const struct subscriber *subscriber) {
    return subscriber->admin ||
           (subscriber->plays && subscriber->view == subscriber->room->host_seat);
}

void subscribers_announce(struct room *room, struct span summary) {
    if (LIST_EMPTY(&room->subscribers)) {
        return;
    }
    dismiss_the_unwelcome(room);
    struct buffer json = {0};
    const struct subscriber *subscriber;
    LIST_FOREACH(subscriber, &room->subscribers, in_room) {
        json.size = 0;
        buffer_text(&json, "{\"type\":\"room\",\"room\":");
        if (subscriber_is_host(subscriber)) {
            summary_write_for_hosts(&json, room);
        } else {
            buffer_append(&json, summary.bytes, summary.size);
        }
        buffer_byte(&json, '}');
        websocket_send_text(subscriber->exchange, buffer_span(&json));
    }
    buffer_free(&json);
}

void subscriber_send_done(struct exchange *exchange) {
    websocket_send_text(exchange, span_of("{\"type\":\"done\"}"));
    websocket_close(exchange, WEBSOCKET_DONE, "the match has ended");
}

void subscribers_finish(struct room *room) {
    while (!LIST_EMPTY(&room->subscribers)) {
        struct subscriber *subscriber = LIST_FIRST(&room->subscribers);
        if (!subscriber->plays) {
            subscriber_send_done(subscriber->exchange);
        }
        subscriber_leave(subscriber);
    }
}
