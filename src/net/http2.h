// HTTP/2 on a link: an exchange for each stream, with nghttp2.
#pragma once

#include <nghttp2/nghttp2.h>

#include "net/exchange_private.h"

struct http2 {
    struct link *link;
    nghttp2_session *session;
    uint64_t used_at; // When an exchange last opened or closed.
    int credit;       // How many more nuisances will be borne.
    uint64_t credited_at;
    size_t unpacked_size; // Of the head or the trailers being read, since the last nuisance.
    bool leaving;         // Whether GOAWAY has been queued.
};

// Sets the callbacks by which requests arrive and streams close.
void http2_listen(nghttp2_session_callbacks *callbacks);

void http2_submit_head(struct http2 *http, struct exchange *exchange);

// Its stream may live on without it.
void http2_close_exchange(struct http2 *http, struct exchange *exchange);

static inline struct exchange *http2_exchange(const struct http2 *http, int32_t stream) {
    return nghttp2_session_get_stream_user_data(http->session, stream);
}
