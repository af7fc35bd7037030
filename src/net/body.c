// A request's body: gathered within a size, a time and the server's memory.
#include <stdlib.h>
#include <strings.h>
#include <sys/param.h>

#include "net/exchange_private.h"

void intake_await(struct exchange *exchange) {
    const struct listener *listener = exchange->link->listener;
    struct intake *intake = &exchange->intake;
    intake->heard_at = listener_now(listener);
    intake->deadline = listener_after(listener, intake->heard_at, NET_BODY_PATIENCES);
}

bool intake_append(struct exchange *exchange, struct span bytes) {
    struct listener *listener = exchange->link->listener;
    struct intake *intake = &exchange->intake;
    // A few large uploads must not starve every small request.
    bool small = intake->bytes.size + bytes.size <= NET_SMALL_INPUT;
    if (!small && listener->input_size + bytes.size > NET_MAX_TOTAL_INPUT) {
        intake_clear(exchange);
        exchange_header(exchange, "retry-after", "5");
        exchange_refuse(exchange, 503, "the server is receiving too much; try again soon");
        return false;
    }
    buffer_append(&intake->bytes, bytes.bytes, bytes.size);
    listener->input_size += bytes.size;
    intake->heard_at = listener_now(listener);
    // A fast start must not buy hours in which to hold the memory.
    intake->deadline = MIN(intake->deadline + bytes.size,
                           listener_after(listener, intake->heard_at, NET_BODY_PATIENCES));
    return true;
}

void intake_clear(struct exchange *exchange) {
    exchange->link->listener->input_size -= exchange->intake.bytes.size;
    buffer_free(&exchange->intake.bytes);
    exchange->intake.deadline = 0;
}

static void refuse_size(struct exchange *exchange) {
    intake_clear(exchange);
    exchange_refuse(exchange, 413,
                    arena_format(&exchange->arena, "the body is larger than the limit of %zu bytes",
                                 exchange->intake.most));
}

static void take(struct exchange *exchange, struct span bytes) {
    if (bytes.size > exchange->intake.most - exchange->intake.bytes.size) {
        refuse_size(exchange);
    } else {
        intake_append(exchange, bytes);
    }
}

static void take_end(struct exchange *exchange) {
    exchange->intake.deadline = 0;
    exchange->inviting = false;
    buffer_string(&exchange->intake.bytes);
    exchange_deliver(exchange, buffer_span(&exchange->intake.bytes));
}

static const struct dialect BODY = {.take = take, .take_end = take_end};

void exchange_read_body(struct exchange *exchange, size_t most) {
    if (!exchange_is_open(exchange)) {
        return;
    }
    exchange->intake.most = most;
    const char *length = request_header(&exchange->request, "content-length");
    if (length && strtoull(length, NULL, 10) > most) {
        refuse_size(exchange);
        return;
    }
    const char *expectation = request_header(&exchange->request, "expect");
    exchange->inviting = expectation && strcasecmp(expectation, "100-continue") == 0;
    exchange->stirred = true;
    exchange->dialect = &BODY;
    intake_await(exchange);
}
