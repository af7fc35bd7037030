// Reads HTTP/2's requests, and ends a connection that only makes work.
#include "net/grpc.h"
#include "net/http2.h"

static void bear_nuisance(struct http2 *http) {
    if (--http->credit == 0) {
        nghttp2_session_terminate_session(http->session, NGHTTP2_ENHANCE_YOUR_CALM);
    }
}

void http2_close_exchange(struct http2 *http, struct exchange *exchange) {
    nghttp2_session_set_stream_user_data(http->session, exchange->stream, NULL);
    http->used_at = listener_now(http->link->listener);
    exchange_close(exchange);
}

static bool is_request(const nghttp2_frame *frame) {
    return frame->hd.type == NGHTTP2_HEADERS && frame->headers.cat == NGHTTP2_HCAT_REQUEST;
}

static int on_head_begin(nghttp2_session *session, const nghttp2_frame *frame, void *data) {
    struct http2 *http = data;
    http->unpacked_size = 0;
    if (is_request(frame)) {
        struct exchange *exchange = exchange_open(http->link);
        exchange->stream = frame->hd.stream_id;
        nghttp2_session_set_stream_user_data(session, exchange->stream, exchange);
        http->used_at = listener_now(http->link->listener);
    }
    return 0;
}

// One byte can stand for a field of 4 KiB, which nghttp2 checks each time. It sets no limit itself.
static void bear_field(struct http2 *http, size_t size) {
    http->unpacked_size += size;
    if (http->unpacked_size > NET_MAX_HEAD_SIZE) {
        http->unpacked_size -= NET_MAX_HEAD_SIZE;
        bear_nuisance(http);
    }
}

static int on_header(nghttp2_session *session, const nghttp2_frame *frame, const uint8_t *name,
                     size_t name_size, const uint8_t *value, size_t value_size, uint8_t flags,
                     void *data) {
    (void)session;
    (void)flags;
    struct http2 *http = data;
    struct exchange *exchange = http2_exchange(http, frame->hd.stream_id);
    if (exchange && is_request(frame)) {
        head_add(exchange, (struct span){name, name_size}, (struct span){value, value_size});
    }
    bear_field(http, name_size + value_size);
    return http->credit > 0 ? 0 : NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE;
}

static int on_data(nghttp2_session *session, uint8_t flags, int32_t stream, const uint8_t *bytes,
                   size_t size, void *data) {
    (void)session;
    (void)flags;
    struct exchange *exchange = http2_exchange(data, stream);
    if (exchange) {
        exchange_take(exchange, (struct span){bytes, size});
    }
    return 0;
}

// An exchange that no limit counts must not wait for a peer that may never read.
static void turn_away(struct http2 *http, struct exchange *exchange) {
    http2_submit_head(http, exchange);
    http2_close_exchange(http, exchange);
    bear_nuisance(http);
}

static int on_frame(nghttp2_session *session, const nghttp2_frame *frame, void *data) {
    (void)session;
    struct http2 *http = data;
    uint8_t type = frame->hd.type;
    bool content = type == NGHTTP2_HEADERS || type == NGHTTP2_DATA;
    bool last = content && frame->hd.flags & NGHTTP2_FLAG_END_STREAM;
    if (type == NGHTTP2_PING || type == NGHTTP2_SETTINGS || type == NGHTTP2_PRIORITY ||
        (type == NGHTTP2_DATA && frame->hd.length == 0 && !last)) {
        bear_nuisance(http);
    }
    struct exchange *exchange = content ? http2_exchange(http, frame->hd.stream_id) : NULL;
    if (exchange && is_request(frame) && !exchange_dispatch(exchange)) {
        turn_away(http, exchange);
    } else if (exchange && last) {
        exchange_take_end(exchange);
    }
    return 0;
}

static int on_invalid_frame(nghttp2_session *session, const nghttp2_frame *frame, int failure,
                            void *data) {
    (void)session;
    (void)frame;
    (void)failure;
    bear_nuisance(data);
    return 0;
}

// Some stock clients reset every call once it is answered, so only an earlier reset counts.
static int on_stream_closed(nghttp2_session *session, int32_t stream, uint32_t code, void *data) {
    (void)code;
    struct http2 *http = data;
    struct exchange *exchange = http2_exchange(http, stream);
    if (exchange) {
        if (nghttp2_session_get_stream_local_close(session, stream) != 1) {
            bear_nuisance(http);
        }
        http2_close_exchange(http, exchange);
    }
    return 0;
}

// The response is whole, and the request is not. A reset is the way to say so, but curl then loses
// the response: so but for gRPC, the rest of the request is read and dropped.
static void finish_early(struct http2 *http, int32_t stream) {
    struct exchange *exchange = http2_exchange(http, stream);
    if (exchange && grpc_is_call(&exchange->request)) {
        nghttp2_submit_rst_stream(http->session, NGHTTP2_FLAG_NONE, stream, NGHTTP2_NO_ERROR);
    } else if (exchange) {
        http2_close_exchange(http, exchange);
    }
}

// Clients time their pings by the data that they get, so data earns credit.
static int on_frame_sent(nghttp2_session *session, const nghttp2_frame *frame, void *data) {
    struct http2 *http = data;
    int32_t stream = frame->hd.stream_id;
    bool content = frame->hd.type == NGHTTP2_HEADERS || frame->hd.type == NGHTTP2_DATA;
    if (frame->hd.type == NGHTTP2_DATA && http->credit > 0 && http->credit < NET_MAX_NUISANCES) {
        http->credit++;
    }
    if (content && frame->hd.flags & NGHTTP2_FLAG_END_STREAM &&
        nghttp2_session_get_stream_remote_close(session, stream) == 0) {
        finish_early(http, stream);
    }
    return 0;
}

void http2_listen(nghttp2_session_callbacks *callbacks) {
    nghttp2_session_callbacks_set_on_begin_headers_callback(callbacks, on_head_begin);
    nghttp2_session_callbacks_set_on_header_callback(callbacks, on_header);
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, on_data);
    nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, on_frame);
    nghttp2_session_callbacks_set_on_invalid_frame_recv_callback(callbacks, on_invalid_frame);
    nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, on_stream_closed);
    nghttp2_session_callbacks_set_on_frame_send_callback(callbacks, on_frame_sent);
}
