// Carries HTTP/2: its session, and its responses.
#include "net/http2.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/shortage.h"

enum {
    WINDOW_SIZE = 1 << 20
};

static const nghttp2_settings_entry SETTINGS[] = {
    {NGHTTP2_SETTINGS_MAX_CONCURRENT_STREAMS, NET_MAX_STREAMS},
    {NGHTTP2_SETTINGS_INITIAL_WINDOW_SIZE, WINDOW_SIZE},
    {NGHTTP2_SETTINGS_MAX_HEADER_LIST_SIZE, NET_MAX_HEAD_SIZE},
};

static void require_memory(int failure) {
    if (failure) {
        shortage_end();
    }
}

static void open_http2(struct link *link) {
    struct http2 *http = memory_zeroed(sizeof *http);
    http->link = link;
    http->credit = NET_MAX_NUISANCES;
    http->used_at = http->credited_at = listener_now(link->listener);
    link->state = http;

    nghttp2_session_callbacks *callbacks;
    nghttp2_option *options;
    require_memory(nghttp2_session_callbacks_new(&callbacks));
    require_memory(nghttp2_option_new(&options));
    http2_listen(callbacks);
    nghttp2_option_set_no_closed_streams(options, 1);
    nghttp2_option_set_max_continuations(options, NET_MAX_CONTINUATIONS);
    nghttp2_option_set_stream_reset_rate_limit(options, UINT32_MAX, UINT32_MAX);  // See `credit`.
    nghttp2_option_set_no_rfc9113_leading_and_trailing_ws_validation(options, 1); // As in HTTP/1.
    require_memory(nghttp2_session_server_new2(&http->session, callbacks, http, options));
    nghttp2_option_del(options);
    nghttp2_session_callbacks_del(callbacks);

    nghttp2_submit_settings(http->session, NGHTTP2_FLAG_NONE, SETTINGS, COUNT_OF(SETTINGS));
    nghttp2_session_set_local_window_size(http->session, NGHTTP2_FLAG_NONE, 0, WINDOW_SIZE);
}

static void free_http2(struct link *link) {
    struct http2 *http = link->state;
    nghttp2_session_del(http->session);
    free(http);
}

static void receive(struct link *link, struct span bytes) {
    struct http2 *http = link->state;
    if (nghttp2_session_mem_recv(http->session, bytes.bytes, bytes.size) < 0) {
        link_finish(link);
    }
}

static nghttp2_nv pair_of(const char *name, const char *value) {
    return (nghttp2_nv){(uint8_t *)name, (uint8_t *)value, strlen(name), strlen(value), 0};
}

// The first pair is left for a status.
static nghttp2_nv *pairs_of(struct exchange *exchange, const struct buffer *fields) {
    size_t count = BUFFER_COUNT(fields, struct field);
    nghttp2_nv *pairs = ARENA_ARRAY(&exchange->arena, nghttp2_nv, count + 1);
    for (size_t i = 0; i < count; i++) {
        const struct field *field = &BUFFER_ITEMS(fields, struct field)[i];
        pairs[i + 1] = pair_of(field->name, field->value);
    }
    return pairs;
}

static bool is_spent(const struct exchange *exchange) {
    return exchange->response.phase == RESPONSE_ENDED && exchange_backlog(exchange) == 0;
}

static ssize_t on_data_wanted(nghttp2_session *session, int32_t stream, uint8_t *to, size_t room,
                              uint32_t *flags, nghttp2_data_source *source, void *data) {
    (void)source;
    struct exchange *exchange = http2_exchange(data, stream);
    if (!exchange) {
        return NGHTTP2_ERR_DEFERRED;
    }
    size_t size = MIN(room, exchange_backlog(exchange));
    exchange_take_output(exchange, to, size);
    if (!is_spent(exchange)) {
        return size > 0 ? (ssize_t)size : NGHTTP2_ERR_DEFERRED;
    }
    const struct buffer *trailers = &exchange->response.trailers;
    *flags |= NGHTTP2_DATA_FLAG_EOF;
    if (trailers->size > 0) {
        *flags |= NGHTTP2_DATA_FLAG_NO_END_STREAM;
        nghttp2_submit_trailer(session, stream, pairs_of(exchange, trailers) + 1,
                               BUFFER_COUNT(trailers, struct field));
    }
    return (ssize_t)size;
}

void http2_submit_head(struct http2 *http, struct exchange *exchange) {
    struct response *response = &exchange->response;
    char status[] = {(char)('0' + response->status / 100 % 10),
                     (char)('0' + response->status / 10 % 10), (char)('0' + response->status % 10),
                     0};
    nghttp2_nv *pairs = pairs_of(exchange, &response->headers);
    pairs[0] = pair_of(":status", status);
    nghttp2_data_provider provider = {.read_callback = on_data_wanted};
    bool bodiless = is_spent(exchange) && response->trailers.size == 0;
    nghttp2_submit_response(http->session, exchange->stream, pairs,
                            BUFFER_COUNT(&response->headers, struct field) + 1,
                            bodiless ? NULL : &provider);
    response->head_sent = true;
}

static void submit(struct http2 *http, struct exchange *exchange) {
    int32_t stream = exchange->stream;
    exchange->stirred = false;
    if (exchange->response.phase == RESPONSE_CUT) {
        nghttp2_submit_rst_stream(http->session, NGHTTP2_FLAG_NONE, stream, NGHTTP2_INTERNAL_ERROR);
        http2_close_exchange(http, exchange);
    } else if (exchange->response.head_sent) {
        nghttp2_session_resume_data(http->session, stream);
    } else if (exchange->response.status) {
        http2_submit_head(http, exchange);
    } else if (exchange->inviting) {
        nghttp2_nv status = pair_of(":status", "100");
        nghttp2_submit_headers(http->session, NGHTTP2_FLAG_NONE, stream, NULL, &status, 1, NULL);
        exchange->inviting = false;
    }
}

static void submit_all(struct http2 *http) {
    struct exchange *next = LIST_FIRST(&http->link->exchanges);
    while (next) {
        struct exchange *exchange = next;
        next = LIST_NEXT(exchange, among_link);
        if (exchange->stirred) {
            submit(http, exchange);
        }
    }
}

static bool has_backlog(const struct link *link) {
    const struct exchange *exchange = LIST_FIRST(&link->exchanges);
    while (exchange && exchange_backlog(exchange) == 0) {
        exchange = LIST_NEXT(exchange, among_link);
    }
    return exchange;
}

static bool is_over(const struct http2 *http) {
    const struct link *link = http->link;
    return link->peer_finished || (link->listener->closing && !has_backlog(link)) ||
           (!nghttp2_session_want_read(http->session) &&
            !nghttp2_session_want_write(http->session));
}

static void produce(struct link *link, struct buffer *batch, size_t room) {
    struct http2 *http = link->state;
    submit_all(http);
    if (link->listener->closing && !http->leaving) {
        http->leaving = true;
        nghttp2_submit_goaway(http->session, NGHTTP2_FLAG_NONE,
                              nghttp2_session_get_last_proc_stream_id(http->session),
                              NGHTTP2_NO_ERROR, NULL, 0);
    }
    while (batch->size < room) {
        const uint8_t *bytes;
        ssize_t size = nghttp2_session_mem_send(http->session, &bytes);
        if (size <= 0) {
            if (size < 0 || is_over(http)) {
                link_finish(link);
            }
            return;
        }
        buffer_append(batch, bytes, (size_t)size);
    }
}

static void sweep(struct link *link) {
    struct http2 *http = link->state;
    const struct listener *listener = link->listener;
    if (http->credit > 0 && listener_now(listener) >= http->credited_at + 1000) {
        http->credit = MIN(http->credit + NET_NUISANCES_PER_SECOND, NET_MAX_NUISANCES);
        http->credited_at = listener_now(listener);
    }
    // No other frame can come within a head, so only the newest can be unfinished.
    const struct exchange *newest = LIST_FIRST(&link->exchanges);
    bool idle = !newest && listener_has_waited(listener, http->used_at, NET_IDLE_PATIENCES);
    bool slow = newest && !newest->head.whole && listener_has_waited(listener, http->used_at, 1);
    if (idle || slow) {
        nghttp2_session_terminate_session(http->session,
                                          idle ? NGHTTP2_NO_ERROR : NGHTTP2_ENHANCE_YOUR_CALM);
        link_wake(link);
    }
}

const struct carrier HTTP2_CARRIER = {
    .open = open_http2,
    .receive = receive,
    .produce = produce,
    .sweep = sweep,
    .free = free_http2,
};
