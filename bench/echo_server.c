// The least that can be served on src/net: the floor for the server's benchmarks, and the subject
// of tests/net. It prints its port, and runs until SIGTERM.
//
//     echo_server [PATIENCE_MS [CERTIFICATE KEY]]
//
// A gRPC call to any path that is not in ROUTES gets each of its messages back.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/queue.h>

#include "base/json.h"
#include "base/memory.h"
#include "net/grpc.h"
#include "net/listener.h"
#include "net/sse.h"
#include "net/websocket.h"

enum {
    MAX_MESSAGE_SIZE = 1 << 20,
    MAX_BODY_SIZE = 64 << 20,
    PIECE_SIZE = 16 << 10,
    GRACE_MS = 1000,
};

struct echo {
    struct listener *listener;
    LIST_HEAD(, guest) audience;
    int64_t event_count;
    int guest_count;
};

struct guest {
    struct echo *echo;
    struct exchange *exchange;
    LIST_ENTRY(guest) among_audience;
    bool listening;
    size_t poured;
};

static const char *parameter(const struct guest *guest, const char *name) {
    return request_parameter(exchange_request(guest->exchange), name);
}

static size_t number(const struct guest *guest, const char *name, size_t otherwise) {
    return parameter(guest, name) ? strtoull(parameter(guest, name), NULL, 10) : otherwise;
}

static void reply_json(struct guest *guest, struct buffer *json) {
    exchange_respond(guest->exchange, 200, "application/json", buffer_span(json));
    buffer_free(json);
}

static void forget(void *data) {
    struct guest *guest = data;
    guest->echo->guest_count--;
    if (guest->listening) {
        LIST_REMOVE(guest, among_audience);
    }
}

static void start_call(struct guest *guest) {
    grpc_accept(guest->exchange, MAX_MESSAGE_SIZE);
}

static void echo_message(void *data, struct span message) {
    grpc_send(((struct guest *)data)->exchange, message);
}

static void finish_call(void *data) {
    grpc_finish(((struct guest *)data)->exchange, GRPC_OK, NULL);
}

static void start_body(struct guest *guest) {
    exchange_read_body(guest->exchange, number(guest, "most", MAX_BODY_SIZE));
}

static void echo_body(void *data, struct span body) {
    exchange_respond(((struct guest *)data)->exchange, 200, "application/octet-stream", body);
}

static void start_socket(struct guest *guest) {
    websocket_accept(guest->exchange, number(guest, "most", MAX_MESSAGE_SIZE));
}

static void echo_frame(void *data, struct span message) {
    struct guest *guest = data;
    (parameter(guest, "text") ? websocket_send_text : websocket_send_binary)(guest->exchange,
                                                                             message);
    if (parameter(guest, "farewell")) {
        websocket_close(guest->exchange, WEBSOCKET_PRIVATE, parameter(guest, "farewell"));
    }
}

static void write_fields(struct buffer *json, const struct field *field) {
    for (buffer_byte(json, '['); field->name; field++) {
        json_write_comma(json);
        buffer_byte(json, '[');
        json_write_text(json, field->name);
        json_write_comma(json);
        json_write_text(json, field->value);
        buffer_byte(json, ']');
    }
    buffer_byte(json, ']');
}

static void describe(struct guest *guest) {
    const struct request *request = exchange_request(guest->exchange);
    const char *cookie = request_cookie(request, "taste", exchange_arena(guest->exchange));
    const struct field facts[] = {
        {"method", request->method},
        {"path", request->path},
        {"authority", request->authority},
        {"address", request->peer.address},
        {"scheme", request->peer.secure ? "https" : "http"},
        {"version", request->http2 ? "2" : "1"},
        {"taste", cookie ? cookie : ""},
    };
    struct buffer json = {0};
    buffer_byte(&json, '{');
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        json_write_key(&json, facts[i].name);
        json_write_text(&json, facts[i].value);
    }
    json_write_key(&json, "parameters");
    write_fields(&json, request->parameters);
    json_write_key(&json, "headers");
    write_fields(&json, request->headers);
    buffer_byte(&json, '}');
    if (parameter(guest, "header")) {
        exchange_header(guest->exchange, "x-echo", parameter(guest, "header"));
    }
    reply_json(guest, &json);
}

static void count(struct guest *guest) {
    const struct listener_counts *counts = listener_counts(guest->echo->listener);
    struct buffer json = {0};
    buffer_format(&json, "{\"other_guests\":%d,\"connections\":%d,\"refused\":%d}",
                  guest->echo->guest_count - 1, (int)counts->connections,
                  (int)counts->connections_refused);
    reply_json(guest, &json);
}

static void refuse(struct guest *guest) {
    const char *why = parameter(guest, "why");
    exchange_refuse(guest->exchange, (int)number(guest, "status", 400), why ? why : "as asked");
}

// Byte N is N modulo 256.
static void pour(void *data) {
    struct guest *guest = data;
    uint8_t piece[PIECE_SIZE];
    for (size_t i = 0; i < sizeof piece; i++) {
        piece[i] = (uint8_t)i;
    }
    size_t total = number(guest, "count", 0);
    bool careless = parameter(guest, "careless");
    while (guest->poured < total && (careless || exchange_has_room(guest->exchange))) {
        size_t size = MIN(sizeof piece, total - guest->poured);
        exchange_write(guest->exchange, (struct span){piece, size});
        guest->poured += size;
    }
    if (guest->poured == total) {
        (parameter(guest, "abort") ? exchange_abort : exchange_end)(guest->exchange);
    }
}

static void start_pouring(struct guest *guest) {
    exchange_begin(guest->exchange, 200, "application/octet-stream");
    pour(guest);
}

static void join_audience(struct guest *guest) {
    guest->listening = true;
    LIST_INSERT_HEAD(&guest->echo->audience, guest, among_audience);
    sse_begin(guest->exchange, (int)number(guest, "heartbeat", 15000));
}

static void publish(void *data, struct span body) {
    struct guest *guest = data;
    struct buffer event = {0};
    sse_encode(&event, parameter(guest, "name"), guest->echo->event_count++, body);
    for (struct guest *viewer = LIST_FIRST(&guest->echo->audience); viewer;
         viewer = LIST_NEXT(viewer, among_audience)) {
        exchange_write(viewer->exchange, buffer_span(&event));
    }
    buffer_free(&event);
    exchange_respond(guest->exchange, 204, NULL, (struct span){0});
}

struct route {
    const char *path;
    void (*start)(struct guest *guest);
    struct exchange_handler handler;
};

static const struct route ROUTES[] = {
    {"/body", start_body, {.receive = echo_body, .close = forget}},
    {"/socket", start_socket, {.receive = echo_frame, .close = forget}},
    {"/bytes", start_pouring, {.writable = pour, .close = forget}},
    {"/events", join_audience, {.close = forget}},
    {"/publish", start_body, {.receive = publish, .close = forget}},
    {"/counts", count, {.close = forget}},
    {"/refuse", refuse, {.close = forget}},
};
static const struct route ANY_CALL = {
    NULL, start_call, {.receive = echo_message, .hang_up = finish_call, .close = forget}};
static const struct route ANY_REQUEST = {NULL, describe, {.close = forget}};

static const struct route *route_of(const struct request *request) {
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++) {
        if (strcmp(request->path, ROUTES[i].path) == 0) {
            return &ROUTES[i];
        }
    }
    return grpc_is_call(request) ? &ANY_CALL : &ANY_REQUEST;
}

static void greet(void *data, struct exchange *exchange) {
    struct guest *guest = ARENA_ARRAY(exchange_arena(exchange), struct guest, 1);
    *guest = (struct guest){.echo = data, .exchange = exchange};
    guest->echo->guest_count++;
    const struct route *route = route_of(exchange_request(exchange));
    exchange_handle(exchange, &route->handler, guest);
    route->start(guest);
}

static void stop(uv_signal_t *signal, int which) {
    (void)which;
    listener_close(signal->data, GRACE_MS);
    uv_close((uv_handle_t *)signal, NULL);
}

int main(int word_count, char **words) {
    struct echo echo = {0};
    struct listener_setup setup = {
        .loop = uv_default_loop(),
        .host = "127.0.0.1",
        .patience_ms = word_count > 1 ? (int)strtol(words[1], NULL, 10) : 0,
        .accept = greet,
        .data = &echo,
    };
    struct error error;
    if (word_count > 3 && tls_make_certificate(words[2], words[3], &error)) {
        setup.tls = tls_open(words[2], words[3], &error);
    }
    echo.listener = word_count <= 3 || setup.tls ? listener_open(&setup, &error) : NULL;
    if (!echo.listener) {
        fprintf(stderr, "%s\n", error.message);
        tls_free(setup.tls);
        return 1;
    }
    uv_signal_t signal = {.data = echo.listener};
    uv_signal_init(setup.loop, &signal);
    uv_signal_start(&signal, stop, SIGTERM);
    printf("%d\n", listener_port(echo.listener));
    fflush(stdout);
    uv_run(setup.loop, UV_RUN_DEFAULT);
    tls_free(setup.tls);
    return uv_loop_close(setup.loop) == 0 && echo.guest_count == 0 ? 0 : 1;
}
