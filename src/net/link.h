// A link: one accepted connection, in clear or over TLS, and the protocol that it carries.
//
// Output is pulled. An exchange only notes what it has to say and wakes its link, which asks its
// carrier for one batch a turn, and only as fast as the peer takes it.
#pragma once

#include "net/listener_private.h"

struct link;

// A version of HTTP.
struct carrier {
    void (*open)(struct link *link);
    void (*receive)(struct link *link, struct span bytes);

    // Appends what there is to send, until the batch holds about `room` bytes, which may be none.
    void (*produce)(struct link *link, struct buffer *batch, size_t room);
    void (*sweep)(struct link *link); // Enforces its time limits.
    void (*free)(struct link *link);  // Its exchanges have closed.
};

extern const struct carrier HTTP1_CARRIER, HTTP2_CARRIER;

enum link_phase {
    LINK_OPEN,
    LINK_FINISHING, // It sends what has been produced, and drops what arrives.
    LINK_LINGERING, // It only drops what arrives: to close on that would destroy the last response.
    LINK_DROPPED,   // It closes with the next flush.
};

struct link {
    struct listener *listener;
    struct peer peer;
    struct share *share; // NULL if its address is not limited.
    LIST_ENTRY(link) among_all;
    STAILQ_ENTRY(link) among_awake;
    bool awake;

    int descriptor;
    uv_poll_t poll;
    int events; // That are being polled for.
    struct tls_session *tls;

    enum link_phase phase;
    uint64_t phase_began, sent_at;
    size_t preface_size;  // How much of HTTP/2's preface has come, while there is no carrier.
    bool peer_finished;   // It will send no more.
    bool paused;          // Set by a carrier that can hold no more input.
    struct buffer unsent; // As it goes on the wire.

    const struct carrier *carrier;
    void *state; // The carrier's.
    LIST_HEAD(, exchange) exchanges;
};

bool link_open(struct listener *listener, const struct arrival *arrival, struct share *share);
void link_wake(struct link *link);

// For the listener. Only a flush ever closes a link.
void link_flush(struct link *link);
void link_sweep(struct link *link);

// Closes it politely, after what has been produced.
void link_finish(struct link *link);

// Closes it with a reset, and drops what has not been sent.
void link_reset(struct link *link);
