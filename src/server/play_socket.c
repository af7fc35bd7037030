// GET /api/matches/{id}/play: a person's tether, over a WebSocket. docs/playing.md has its
// messages.
#include <jansson.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/json.h"
#include "net/websocket.h"
#include "server/handlers.h"
#include "server/room.h"

enum {
    SOCKET_MAX_MESSAGE_SIZE = 64 << 10,
    SOCKET_MESSAGES_PER_SECOND = 200,
    SOCKET_BURST_SECONDS = 2,
    SOCKET_EVICTED = WEBSOCKET_PRIVATE,
};

struct socket_tether {
    struct tether tether;
    struct exchange *exchange;
    int64_t rested_at; // When its allowance of messages will be whole again.
};

static struct exchange *exchange_of(struct tether *tether) {
    return ((struct socket_tether *)tether)->exchange;
}

static void send_turn(struct tether *tether, struct span turn) {
    websocket_send_text(exchange_of(tether), turn);
}

static void send_refusal(struct tether *tether, struct span reason) {
    struct buffer json = {0};
    buffer_text(&json, "{\"type\":\"refused\",\"reason\":");
    json_write_string(&json, (const char *)reason.bytes, reason.size);
    buffer_byte(&json, '}');
    websocket_send_text(exchange_of(tether), buffer_span(&json));
    buffer_free(&json);
}

static bool finish(struct tether *tether, struct span last_turn) {
    (void)last_turn; // The page has the result from the match's events.
    websocket_send_text(exchange_of(tether), span_of("{\"type\":\"done\"}"));
    websocket_close(exchange_of(tether), WEBSOCKET_DONE, "the match has ended");
    return true;
}

static void evict(struct tether *tether, const char *reason) {
    websocket_close(exchange_of(tether), SOCKET_EVICTED, reason);
}

static const struct tether_kind SOCKET_TETHER = {send_turn, send_refusal, finish, evict};

static bool is_too_frequent(struct socket_tether *socket) {
    int64_t now = clock_now();
    socket->rested_at = (socket->rested_at > now ? socket->rested_at : now) +
                        CLOCK_SECOND / SOCKET_MESSAGES_PER_SECOND;
    return socket->rested_at - now > SOCKET_BURST_SECONDS * CLOCK_SECOND;
}

static void take_action(struct tether *tether, const json_t *message) {
    const json_t *tick = json_object_get(message, "tick");
    const json_t *action = json_object_get(message, "action");
    json_int_t number = json_integer_value(tick);
    if (!json_is_integer(tick) || number < 0 || number > UINT32_MAX || !json_is_object(action)) {
        send_refusal(tether, span_of("an action's message needs a `tick` and an object `action`"));
        return;
    }
    char *text = json_dumps(action, JSON_COMPACT);
    tether_act(tether, span_of(text), (uint32_t)number);
    free(text);
}

static void receive(void *data, struct span text) {
    struct socket_tether *socket = data;
    if (is_too_frequent(socket)) {
        websocket_close(socket->exchange, WEBSOCKET_POLICY, "too many messages");
        tether_detach(&socket->tether);
        return;
    }
    json_t *message = json_loadb((const char *)text.bytes, text.size, 0, NULL);
    const char *type = json_string_value(json_object_get(message, "type"));
    if (type && strcmp(type, "ready") == 0) {
        tether_loaded(&socket->tether);
    } else if (type && strcmp(type, "action") == 0) {
        take_action(&socket->tether, message);
    } else {
        send_refusal(&socket->tether, span_of("expected JSON whose `type` is ready or action"));
    }
    json_decref(message);
}

static void close_socket(void *socket) {
    tether_detach(socket);
}

static bool check_request(struct visit *visit, char name[SEAT_NAME_SIZE]) {
    const char *given = request_parameter(visit->request, "name");
    struct error error;
    if (given && !seat_read_name(given, strlen(given), name, &error)) {
        visit_fail(visit, &error);
        return false;
    }
    if (!websocket_is_wanted(visit->request)) {
        visit_refuse(visit, 400, "this route is a WebSocket");
        return false;
    }
    return true;
}

void handle_play(struct visit *visit) {
    static const struct exchange_handler HANDLER = {.receive = receive, .close = close_socket};
    int number;
    char name[SEAT_NAME_SIZE] = "";
    if (!visit_choose_seat(visit, &number) || !check_request(visit, name) ||
        !websocket_accept(visit->exchange, SOCKET_MAX_MESSAGE_SIZE)) {
        return;
    }
    struct socket_tether *socket = ARENA_ARRAY(visit->arena, struct socket_tether, 1);
    socket->tether = (struct tether){&SOCKET_TETHER, MANNER_PERSON, .expires = CLOCK_NEVER};
    socket->exchange = visit->exchange;
    exchange_handle(visit->exchange, &HANDLER, socket);
    if (visit->room) {
        seat_rename(&visit->room->seats[number], name);
        seat_attach(&visit->room->seats[number], &socket->tether);
    } else {
        finish(&socket->tether, (struct span){0});
    }
}
