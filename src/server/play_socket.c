// GET /api/matches/{id}/play: a person's tether, over a WebSocket. docs/playing.md has its
// messages, and docs/snapshots.md those that `protocol` adds.
#include <jansson.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "net/websocket.h"
#include "server/chat.h"
#include "server/handlers.h"
#include "server/room.h"
#include "server/throttle.h"

enum {
    SOCKET_MAX_MESSAGE_SIZE = 64 << 10,
    SOCKET_MESSAGES_PER_SECOND = 200,
    SOCKET_BURST_SECONDS = 2,
    SOCKET_EVICTED = WEBSOCKET_PRIVATE,
};

struct socket_tether {
    struct tether tether;
    struct exchange *exchange;
    int64_t rested_at;             // When its allowance of messages will be whole again.
    struct subscriber *subscriber; // Or NULL.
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
    subscriber_send_done(exchange_of(tether));
    return true;
}

static void unsubscribe(struct socket_tether *socket) {
    if (socket->subscriber) {
        subscriber_leave(socket->subscriber);
    }
}

static void evict(struct tether *tether, const char *reason) {
    websocket_close(exchange_of(tether), SOCKET_EVICTED, reason);
    unsubscribe((struct socket_tether *)tether);
}

static const struct tether_kind SOCKET_TETHER = {send_turn, send_refusal, finish, evict};

static bool is_too_frequent(struct socket_tether *socket) {
    return allowance_take(&socket->rested_at, SOCKET_BURST_SECONDS * SOCKET_MESSAGES_PER_SECOND,
                          CLOCK_SECOND / SOCKET_MESSAGES_PER_SECOND, clock_now()) > 0;
}

static void refuse_haste(struct socket_tether *socket) {
    struct error error;
    error_set(&error, ERROR_REFUSED, "too many messages: the limit is %d a second",
              SOCKET_MESSAGES_PER_SECOND);
    websocket_close(socket->exchange, WEBSOCKET_POLICY, error.message);
    tether_detach(&socket->tether);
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

static void take_chat(struct tether *tether, const json_t *message) {
    const json_t *text = json_object_get(message, "text");
    struct error error;
    if (tether->seat &&
        !chat_say(tether->seat, json_string_value(text), json_string_length(text), &error)) {
        send_refusal(tether, span_of(error.message));
    }
}

static void take_wish_for_turns(struct tether *tether, const json_t *message) {
    bool wanted = json_is_true(json_object_get(message, "wanted"));
    tether->tidings = TIDINGS_ASKED | (wanted ? TIDINGS_TURNS : 0);
    if (tether->seat) {
        seat_introduce(tether->seat);
    }
}

static void take_readiness(struct tether *tether, const json_t *message) {
    const json_t *level = json_object_get(message, "level");
    uint32_t visit = json_is_integer(level) ? (uint32_t)json_integer_value(level) + 1 : 0;
    tether_loaded(tether, level ? &visit : NULL);
}

static void receive_text(struct tether *tether, struct span text) {
    static const struct {
        const char *type;
        void (*take)(struct tether *tether, const json_t *message);
    } MESSAGES[] = {
        {"action", take_action},
        {"ready", take_readiness},
        {"chat", take_chat},
        {"turns", take_wish_for_turns},
    };
    json_t *message = json_loadb((const char *)text.bytes, text.size, 0, NULL);
    const char *type = json_string_value(json_object_get(message, "type"));
    size_t place = type ? 0 : COUNT_OF(MESSAGES);
    while (place < COUNT_OF(MESSAGES) && strcmp(type, MESSAGES[place].type) != 0) {
        place++;
    }
    if (place < COUNT_OF(MESSAGES)) {
        MESSAGES[place].take(tether, message);
    } else {
        send_refusal(tether, span_of("expected JSON whose `type` is ready, action, chat or turns"));
    }
    json_decref(message);
}

// The worker reads the action, so it is parsed only once.
static void receive_binary(struct socket_tether *socket, struct span bytes) {
    struct reader message = reader_of(bytes);
    uint8_t kind = reader_byte(&message);
    bool acts = kind != SUBSCRIBER_RECEIPT;
    subscriber_acknowledge(socket->subscriber, &message);
    uint32_t seen_tick = acts ? reader_bounded(&message, UINT32_MAX) : 0;
    if (message.failed) {
        send_refusal(&socket->tether, span_of("a binary message is cut short"));
    } else if (kind == SUBSCRIBER_HELD_ACTION) {
        tether_hold(&socket->tether, reader_bytes(&message, message.left), seen_tick);
    } else if (kind == SUBSCRIBER_COMMANDS) {
        tether_command(&socket->tether, reader_bytes(&message, message.left), seen_tick);
    } else if (acts) {
        tether_act(&socket->tether, reader_bytes(&message, message.left), seen_tick);
    }
}

// No JSON starts as a binary message does.
static void receive(void *data, struct span bytes) {
    struct socket_tether *socket = data;
    uint8_t first = bytes.size > 0 ? bytes.bytes[0] : 0;
    if (is_too_frequent(socket)) {
        refuse_haste(socket);
    } else if (socket->subscriber && first >= SUBSCRIBER_RECEIPT && first <= SUBSCRIBER_COMMANDS) {
        receive_binary(socket, bytes);
    } else {
        receive_text(&socket->tether, bytes);
    }
}

static void close_socket(void *socket) {
    unsubscribe(socket);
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
    bool subscribes = request_parameter(visit->request, "protocol");
    if (!visit_choose_seat(visit, &number) || !check_request(visit, name) ||
        !websocket_accept(visit->exchange, SOCKET_MAX_MESSAGE_SIZE) ||
        (subscribes && !subscriber_check_protocol(visit))) {
        return;
    }
    struct socket_tether *socket = ARENA_ARRAY(visit->arena, struct socket_tether, 1);
    socket->tether = (struct tether){&SOCKET_TETHER, MANNER_PERSON, .expires = CLOCK_NEVER};
    socket->exchange = visit->exchange;
    exchange_handle(visit->exchange, &HANDLER, socket);
    if (subscribes) {
        socket->tether.tidings = TIDINGS_ASKED;
        socket->subscriber = ARENA_ARRAY(visit->arena, struct subscriber, 1);
        subscriber_join(socket->subscriber, visit, number, true);
    }
    if (visit->room) {
        seat_rename(&visit->room->seats[number], name);
        seat_attach(&visit->room->seats[number], &socket->tether);
    } else {
        finish(&socket->tether, (struct span){0});
    }
}
