// An exchange's response, which waits here until its carrier takes it.
#include "base/json.h"
#include "net/exchange_private.h"
#include "net/grpc.h"

enum {
    KEPT_CAPACITY = 4 << 10
};

static void stir(struct exchange *exchange) {
    if (exchange_backlog(exchange) == 0) {
        exchange->response.moved_at = listener_now(exchange->link->listener);
    }
    exchange->stirred = true;
    link_wake(exchange->link);
}

static void add_field(struct exchange *exchange, struct buffer *fields, const char *name,
                      const char *value) {
    char *clean = arena_string(&exchange->arena, value);
    size_t size = 0;
    for (const char *next = value; *next; next++) {
        bool blank = (uint8_t)*next <= ' ' || *next == 0x7f;
        if (!blank || size > 0) {
            clean[size++] = (char)(blank ? ' ' : *next);
        }
    }
    while (size > 0 && clean[size - 1] == ' ') { // HTTP/2 forbids a space at either end.
        size--;
    }
    clean[size] = 0;
    struct field field = {arena_string(&exchange->arena, name), clean};
    buffer_append(fields, &field, sizeof field);
}

void exchange_header(struct exchange *exchange, const char *name, const char *value) {
    if (exchange->link && exchange->response.phase == RESPONSE_AWAITED) {
        add_field(exchange, &exchange->response.headers, name, value);
    }
}

// A response without a body has its trailers in its head.
void exchange_trailer(struct exchange *exchange, const char *name, const char *value) {
    struct response *response = &exchange->response;
    bool begun = response->phase != RESPONSE_AWAITED;
    add_field(exchange, begun ? &response->trailers : &response->headers, name, value);
}

// Returns false if it is too late for a head. A response that has begun cannot be replaced, and so
// is cut off.
static bool begin(struct exchange *exchange, int status, const char *type) {
    struct response *response = &exchange->response;
    if (!exchange->link) {
        return false;
    }
    if (response->phase != RESPONSE_AWAITED) {
        exchange_abort(exchange);
        return false;
    }
    struct listener *listener = exchange->link->listener;
    if (type) {
        exchange_header(exchange, "content-type", type);
    }
    if (!type || strcmp(type, "application/grpc") != 0) {
        exchange_header(exchange, "date", listener_date(listener));
    }
    response->phase = RESPONSE_BEGUN;
    response->status = status;
    listener->counts.responses[status >= 100 && status < 600 ? status / 100 : 0]++;
    stir(exchange);
    return true;
}

static void append(struct exchange *exchange, struct span bytes) {
    struct response *response = &exchange->response;
    stir(exchange);
    if (response->taken > exchange_backlog(exchange)) {
        buffer_drop_front(&response->output, response->taken);
        response->taken = 0;
    }
    buffer_append(&response->output, bytes.bytes, bytes.size);
    exchange->link->listener->output_size += bytes.size;
}

static bool is_head(const struct exchange *exchange) {
    return strcmp(exchange->request.method, "HEAD") == 0;
}

static bool is_congested(const struct exchange *exchange) {
    return exchange->link->listener->output_size >= NET_MAX_TOTAL_OUTPUT;
}

void exchange_respond(struct exchange *exchange, int status, const char *type, struct span body) {
    if (body.size > NET_ROOM && exchange_is_open(exchange) && is_congested(exchange)) {
        exchange->response.headers.size = 0;
        exchange_header(exchange, "retry-after", "5");
        exchange_refuse(exchange, 503, "the server is sending too much; try again soon");
        return;
    }
    bool bodiless = status == 204 || status == 304;
    if (!bodiless && exchange_is_open(exchange)) {
        exchange_header(exchange, "content-length",
                        arena_format(&exchange->arena, "%zu", body.size));
    }
    if (begin(exchange, status, type)) {
        if (!bodiless && !is_head(exchange)) {
            append(exchange, body);
        }
        exchange_end(exchange);
    }
}

void exchange_refuse(struct exchange *exchange, int status, const char *message) {
    if (grpc_is_call(&exchange->request)) {
        grpc_refuse(exchange, status, message);
        return;
    }
    struct buffer json = {0};
    buffer_text(&json, "{\"error\":");
    json_write_text(&json, message);
    buffer_byte(&json, '}');
    exchange_respond(exchange, status, "application/json", buffer_span(&json));
    buffer_free(&json);
}

void exchange_begin(struct exchange *exchange, int status, const char *type) {
    if (begin(exchange, status, type)) {
        exchange->response.streamed = !is_head(exchange);
        if (is_head(exchange)) {
            exchange_end(exchange);
        }
    }
}

void exchange_write(struct exchange *exchange, struct span bytes) {
    if (!exchange->link || exchange->response.phase != RESPONSE_BEGUN) {
        return;
    }
    size_t most = is_congested(exchange) ? NET_ROOM * 2 : NET_MAX_BACKLOG;
    if (exchange_backlog(exchange) > most) {
        exchange_abort(exchange);
    } else {
        append(exchange, bytes);
    }
}

void exchange_end(struct exchange *exchange) {
    if (exchange_is_open(exchange)) {
        bool begun = exchange->response.phase == RESPONSE_BEGUN;
        exchange->response.phase = begun ? RESPONSE_ENDED : RESPONSE_CUT;
        stir(exchange);
    }
}

void exchange_abort(struct exchange *exchange) {
    if (exchange_is_open(exchange)) {
        exchange->response.phase = RESPONSE_CUT;
        stir(exchange);
    }
}

bool exchange_has_room(struct exchange *exchange) {
    bool room = exchange_is_open(exchange) && exchange_backlog(exchange) < NET_ROOM;
    exchange->response.wants_room |= !room;
    return room;
}

void exchange_take_output(struct exchange *exchange, uint8_t *to, size_t size) {
    struct response *response = &exchange->response;
    if (size == 0) {
        return;
    }
    memcpy(to, response->output.bytes + response->taken, size);
    response->taken += size;
    response->moved_at = listener_now(exchange->link->listener);
    exchange->link->listener->output_size -= size;
    if (exchange_backlog(exchange) == 0) {
        response->output.size = response->taken = 0;
        if (response->output.capacity > KEPT_CAPACITY && !response->wants_room) {
            buffer_free(&response->output);
        }
    }
    if (response->wants_room && exchange_backlog(exchange) < NET_ROOM / 2) {
        response->wants_room = false;
        if (exchange_is_open(exchange) && exchange->handler->writable) {
            exchange->handler->writable(exchange->handler_data);
        }
    }
}
