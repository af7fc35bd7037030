// An exchange's life, from its first byte to its last reference.
#include "net/exchange_private.h"
#include "net/grpc.h"

static const struct field NO_FIELDS[1];
static const struct exchange_handler NO_HANDLER;
static const struct dialect NO_DIALECT;

struct exchange *exchange_open(struct link *link) {
    struct arena arena = {0};
    struct exchange *exchange = arena_allocate(&arena, sizeof *exchange);
    exchange->arena = arena;
    exchange->references = 1;
    exchange->link = link;
    exchange->handler = &NO_HANDLER;
    exchange->dialect = &NO_DIALECT;
    exchange->request = (struct request){
        .method = "",
        .target = "",
        .parameters = NO_FIELDS,
        .headers = NO_FIELDS,
        .peer = link->peer,
        .http2 = link->carrier == &HTTP2_CARRIER,
    };
    LIST_INSERT_HEAD(&link->exchanges, exchange, among_link);
    return exchange;
}

static bool admit(struct exchange *exchange) {
    struct listener *listener = exchange->link->listener;
    struct share *share = exchange->link->share;
    if (listener->closing || listener->exchange_count >= NET_MAX_EXCHANGES ||
        (share && share->exchanges >= NET_MAX_EXCHANGES_PER_ADDRESS)) {
        return false;
    }
    listener->exchange_count++;
    if (share) {
        share->exchanges++;
    }
    exchange->admitted = true;
    return true;
}

static void refuse_admission(struct exchange *exchange) {
    exchange_header(exchange, "retry-after", "1");
    if (exchange->request.http2 && !grpc_is_call(&exchange->request)) {
        exchange_respond(exchange, 503, NULL, (struct span){0});
    } else {
        exchange_refuse(exchange, 503,
                        exchange->link->listener->closing
                            ? "the server is stopping"
                            : "too many requests are open; try again soon");
    }
}

bool exchange_dispatch(struct exchange *exchange) {
    const struct listener *listener = exchange->link->listener;
    head_finish(exchange);
    if (!admit(exchange)) {
        refuse_admission(exchange);
    } else if (exchange->head.fault) {
        exchange_refuse(exchange, exchange->head.fault, exchange->head.complaint);
    } else if (!grpc_is_call(&exchange->request) || grpc_check_head(exchange)) {
        listener->setup.accept(listener->setup.data, exchange);
    }
    return exchange->admitted;
}

void exchange_take(struct exchange *exchange, struct span bytes) {
    if (bytes.size > 0 && exchange_is_open(exchange) && exchange->dialect->take) {
        exchange->dialect->take(exchange, bytes);
    }
}

void exchange_take_end(struct exchange *exchange) {
    if (exchange_is_open(exchange) && exchange->dialect->take_end) {
        exchange->dialect->take_end(exchange);
    }
}

void exchange_deliver(struct exchange *exchange, struct span bytes) {
    if (exchange_is_open(exchange) && exchange->handler->receive) {
        bytes.bytes = bytes.bytes ? bytes.bytes : (const uint8_t *)"";
        exchange->handler->receive(exchange->handler_data, bytes);
    }
}

static bool is_stalled(const struct exchange *exchange) {
    const struct response *response = &exchange->response;
    return (exchange_backlog(exchange) > 0 || response->phase == RESPONSE_ENDED) &&
           listener_has_waited(exchange->link->listener, response->moved_at, NET_STALL_PATIENCES);
}

static bool is_starved(const struct exchange *exchange) {
    const struct listener *listener = exchange->link->listener;
    const struct intake *intake = &exchange->intake;
    return intake->deadline && (listener_now(listener) >= intake->deadline ||
                                listener_has_waited(listener, intake->heard_at, 1));
}

void exchange_sweep(struct exchange *exchange) {
    if (is_stalled(exchange)) {
        exchange->response.phase = RESPONSE_CUT;
        exchange->stirred = true;
        link_wake(exchange->link);
    } else if (exchange_is_open(exchange) && is_starved(exchange)) {
        exchange_refuse(exchange, 408, "the request's body came too slowly");
    } else if (exchange_is_open(exchange) && exchange->dialect->sweep) {
        exchange->dialect->sweep(exchange);
    }
}

void exchange_close(struct exchange *exchange) {
    struct link *link = exchange->link;
    struct listener *listener = link->listener;
    listener->input_size -= exchange->intake.bytes.size;
    listener->output_size -= exchange_backlog(exchange);
    if (exchange->admitted) {
        listener->exchange_count--;
        if (link->share) {
            link->share->exchanges--;
        }
    }
    LIST_REMOVE(exchange, among_link);
    exchange->link = NULL;
    buffer_free(&exchange->response.output);
    exchange->response.taken = 0;
    if (exchange->dialect->free) {
        exchange->dialect->free(exchange);
    }
    if (exchange->handler->close) {
        exchange->handler->close(exchange->handler_data);
    }
    exchange_release(exchange);
}

void exchange_handle(struct exchange *exchange, const struct exchange_handler *handler,
                     void *data) {
    exchange->handler = handler ? handler : &NO_HANDLER;
    exchange->handler_data = data;
}

const struct request *exchange_request(const struct exchange *exchange) {
    return &exchange->request;
}

struct arena *exchange_arena(struct exchange *exchange) {
    return &exchange->arena;
}

void exchange_retain(struct exchange *exchange) {
    exchange->references++;
}

void exchange_release(struct exchange *exchange) {
    if (--exchange->references == 0) {
        buffer_free(&exchange->head.headers);
        buffer_free(&exchange->head.cookies);
        buffer_free(&exchange->intake.bytes);
        buffer_free(&exchange->response.headers);
        buffer_free(&exchange->response.trailers);
        struct arena arena = exchange->arena;
        arena_free(&arena);
    }
}

bool exchange_is_open(const struct exchange *exchange) {
    return exchange->link && exchange->response.phase < RESPONSE_ENDED;
}
