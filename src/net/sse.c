#include "net/sse.h"

#include "base/json.h"
#include "net/exchange_private.h"

static void sweep(struct exchange *exchange) {
    const uint64_t *heartbeat_ms = exchange->dialect_data;
    uint64_t silence = listener_now(exchange->link->listener) - exchange->response.moved_at;
    if (silence >= *heartbeat_ms && exchange_backlog(exchange) == 0) {
        exchange_write(exchange, span_of(":\n\n"));
    }
}

static const struct dialect EVENTS = {.sweep = sweep};

void sse_begin(struct exchange *exchange, int heartbeat_ms) {
    uint64_t *period = ARENA_ARRAY(&exchange->arena, uint64_t, 1);
    *period = heartbeat_ms > 0 ? (uint64_t)heartbeat_ms : UINT64_MAX;
    exchange->dialect = &EVENTS;
    exchange->dialect_data = period;
    exchange_header(exchange, "cache-control", "no-store, no-transform");
    exchange_header(exchange, "x-accel-buffering", "no");
    exchange_begin(exchange, 200, "text/event-stream");
}

static void blank_out(struct buffer *text, size_t from, uint8_t unwanted) {
    uint8_t *end = text->bytes + text->size;
    for (uint8_t *next = text->bytes + from;
         (next = memchr(next, unwanted, (size_t)(end - next)));) {
        *next = ' ';
    }
}

void sse_encode(struct buffer *out, const char *name, int64_t id, struct span data) {
    if (name) {
        buffer_format(out, "event: %s\n", name);
    }
    if (id >= 0) {
        buffer_text(out, "id: ");
        json_write_integer(out, id);
        buffer_byte(out, '\n');
    }
    buffer_text(out, "data: ");
    buffer_append(out, data.bytes, data.size);
    blank_out(out, out->size - data.size, '\n');
    blank_out(out, out->size - data.size, '\r');
    buffer_text(out, "\n\n");
}
