// Carries HTTP/1.1: writes its responses, and keeps them in the order of their requests.
#include "net/http1.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"

enum {
    SWITCHING = 101
};

static const struct {
    int status;
    const char *phrase;
} PHRASES[] = {
    {101, "Switching Protocols"},
    {200, "OK"},
    {204, "No Content"},
    {304, "Not Modified"},
    {307, "Temporary Redirect"},
    {400, "Bad Request"},
    {401, "Unauthorized"},
    {403, "Forbidden"},
    {404, "Not Found"},
    {405, "Method Not Allowed"},
    {408, "Request Timeout"},
    {409, "Conflict"},
    {413, "Content Too Large"},
    {414, "URI Too Long"},
    {415, "Unsupported Media Type"},
    {426, "Upgrade Required"},
    {429, "Too Many Requests"},
    {431, "Request Header Fields Too Large"},
    {500, "Internal Server Error"},
    {501, "Not Implemented"},
    {503, "Service Unavailable"},
    {505, "HTTP Version Not Supported"},
    {507, "Insufficient Storage"},
};

static const char *phrase_of(int status) {
    for (size_t i = 0; i < COUNT_OF(PHRASES); i++) {
        if (PHRASES[i].status == status) {
            return PHRASES[i].phrase;
        }
    }
    return "";
}

static void open_http1(struct link *link) {
    struct http1 *http = memory_zeroed(sizeof *http);
    http->link = link;
    link->state = http;
    http1_start_parser(http);
}

static void free_http1(struct link *link) {
    struct http1 *http = link->state;
    buffer_free(&http->name);
    buffer_free(&http->value);
    buffer_free(&http->pipelined);
    free(http);
}

// Returns how many of the bytes are done with.
static size_t consume(struct http1 *http, struct span bytes) {
    size_t used = bytes.size > 0 && http->phase < HTTP1_HEARD ? http1_parse(http, bytes) : 0;
    if (http->exchange && http->exchange->response.status == SWITCHING) {
        exchange_take(http->exchange, (struct span){bytes.bytes + used, bytes.size - used});
        return bytes.size;
    }
    return http->last ? bytes.size : used;
}

static void receive(struct link *link, struct span bytes) {
    struct http1 *http = link->state;
    size_t used = http->pipelined.size > 0 ? 0 : consume(http, bytes);
    buffer_append(&http->pipelined, bytes.bytes + used, bytes.size - used);
    link->paused = http->pipelined.size >= NET_MAX_PIPELINED_SIZE;
}

static void start_next_request(struct http1 *http) {
    http1_start_parser(http);
    if (http->pipelined.size > 0) {
        buffer_drop_front(&http->pipelined, consume(http, buffer_span(&http->pipelined)));
    }
    if (http->pipelined.size == 0) {
        buffer_free(&http->pipelined);
    }
    http->link->paused = http->pipelined.size >= NET_MAX_PIPELINED_SIZE;
}

static bool can_skip_body(const struct http1 *http) {
    const struct exchange *exchange = http->exchange;
    return !(http->parser.flags & F_CHUNKED) &&
           http->parser.content_length <= NET_MAX_SKIPPED_SIZE &&
           exchange->response.status != 408 && !request_header(&exchange->request, "expect");
}

static bool is_chunked(const struct http1 *http) {
    const struct response *response = &http->exchange->response;
    return response->streamed && response->status != SWITCHING && !http->old;
}

static void write_head(struct http1 *http, struct buffer *batch) {
    struct response *response = &http->exchange->response;
    http->last |= (response->streamed && !is_chunked(http)) || http->link->listener->closing ||
                  (http->phase == HTTP1_BODY && !can_skip_body(http));
    buffer_format(batch, "HTTP/1.1 %d %s\r\n", response->status, phrase_of(response->status));
    const struct field *headers = BUFFER_ITEMS(&response->headers, struct field);
    for (size_t i = 0; i < BUFFER_COUNT(&response->headers, struct field); i++) {
        buffer_text(batch, headers[i].name);
        buffer_text(batch, ": ");
        buffer_text(batch, headers[i].value);
        buffer_text(batch, "\r\n");
    }
    if (is_chunked(http)) {
        buffer_text(batch, "transfer-encoding: chunked\r\n");
    }
    if (response->status != SWITCHING && (http->last || http->old)) {
        buffer_text(batch, http->last ? "connection: close\r\n" : "connection: keep-alive\r\n");
    }
    buffer_text(batch, "\r\n");
    response->head_sent = true;
}

static void write_body(struct http1 *http, struct buffer *batch, size_t room) {
    while (batch->size < room && exchange_backlog(http->exchange) > 0) {
        size_t size = MIN(exchange_backlog(http->exchange), room - batch->size);
        if (is_chunked(http)) {
            buffer_format(batch, "%zx\r\n", size);
        }
        exchange_take_output(http->exchange, buffer_reserve(batch, size), size);
        batch->size += size;
        buffer_text(batch, is_chunked(http) ? "\r\n" : "");
    }
}

// Without chunks or a length, only a reset can tell the peer that a response is not whole.
static void cut(struct http1 *http) {
    if (http->old || http->link->unsent.size > 0) {
        link_reset(http->link);
    } else {
        link_finish(http->link);
    }
}

static void write_response(struct http1 *http, struct buffer *batch, size_t room) {
    struct exchange *exchange = http->exchange;
    const struct response *response = &exchange->response;
    if (batch->size < room && !response->head_sent) {
        if (response->status) {
            write_head(http, batch);
        } else if (exchange->inviting && !http->old) {
            buffer_text(batch, "HTTP/1.1 100 Continue\r\n\r\n");
            exchange->inviting = false;
        }
    }
    write_body(http, batch, room);
    if (response->phase == RESPONSE_CUT) {
        cut(http);
    } else if (response->phase == RESPONSE_ENDED && response->head_sent &&
               exchange_backlog(exchange) == 0) {
        buffer_text(batch, is_chunked(http) ? "0\r\n\r\n" : "");
        http->exchange = NULL;
        exchange_close(exchange);
    }
}

// A peer that has only finished sending may still be waiting for its answer.
static bool is_over(const struct http1 *http) {
    const struct link *link = http->link;
    bool answer_awaited = http->phase == HTTP1_HEARD && http->exchange &&
                          http->exchange->response.phase == RESPONSE_AWAITED;
    return link->listener->closing || (link->peer_finished && !answer_awaited) ||
           (http->last && !http->exchange);
}

static void produce(struct link *link, struct buffer *batch, size_t room) {
    struct http1 *http = link->state;
    for (;;) {
        if (http->exchange) {
            write_response(http, batch, room);
        }
        if (http->exchange || http->phase != HTTP1_HEARD || http->last || batch->size >= room) {
            break;
        }
        start_next_request(http);
    }
    if (batch->size < room && is_over(http)) {
        link_finish(link);
    }
}

static void sweep(struct link *link) {
    struct http1 *http = link->state;
    if (!listener_has_waited(link->listener, http->phase_began, 1)) {
        return;
    }
    bool skipping = http->phase == HTTP1_BODY && !http->exchange;
    bool idle = http->phase == HTTP1_IDLE &&
                listener_has_waited(link->listener, http->phase_began, NET_IDLE_PATIENCES);
    if (http->phase == HTTP1_HEAD) {
        http1_break(http, 408, "the request's head came too slowly");
    } else if (skipping || idle) {
        link_finish(link);
    }
}

const struct carrier HTTP1_CARRIER = {
    .open = open_http1,
    .receive = receive,
    .produce = produce,
    .sweep = sweep,
    .free = free_http1,
};
