// The listener: one port for HTTP/1.1 and HTTP/2, in clear and over TLS.
#pragma once

#include <uv.h>

#include "net/exchange.h"
#include "net/tls.h"

struct listener_setup {
    uv_loop_t *loop;
    const char *host; // A name or an address; IPv6 without brackets.
    int port;         // 0 picks a free one.
    struct tls *tls;  // Borrowed. NULL refuses TLS.
    int patience_ms;  // For a handshake, a head, or a pause in a body. 0 is the default.
    bool proxied;     // Many clients share one address, so none is limited by it.

    // Called with each request, once its head is whole. It must lead to a response, now or later.
    void (*accept)(void *data, struct exchange *exchange);
    void *data;
};

struct listener_counts {
    uint64_t connections; // That are open.
    uint64_t connections_accepted, connections_refused;
    uint64_t responses[6]; // By the first digit of their status.
    uint64_t bytes_received, bytes_sent;
};

struct listener *listener_open(const struct listener_setup *setup, struct error *error);

int listener_port(const struct listener *listener);
bool listener_is_loopback(const struct listener *listener); // Whether no other machine reaches it.
const struct listener_counts *listener_counts(const struct listener *listener);

// Takes no more connections, sends what is waiting for at most `grace_ms`, closes every exchange,
// and frees the listener. Run the loop until it has no more to do.
void listener_close(struct listener *listener, int grace_ms);
