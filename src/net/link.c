#include "net/link.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "net/exchange_private.h"
#include "net/tls_session.h"

enum {
    TLS_HANDSHAKE = 0x16,
    BATCH_SIZE = 64 << 10,
    KEPT_CAPACITY = 4 << 10,
    CLOSING_LINGER_MS = 50,
};

static const char PREFACE[] = "PRI ";

void link_wake(struct link *link) {
    if (!link->awake) {
        link->awake = true;
        listener_wake(link->listener, link);
    }
}

static void advance(struct link *link, enum link_phase phase) {
    if (phase > link->phase) {
        link->phase = phase;
        link->phase_began = listener_now(link->listener);
        link_wake(link);
    }
}

void link_finish(struct link *link) {
    advance(link, LINK_FINISHING);
}

void link_reset(struct link *link) {
    struct linger none = {.l_onoff = 1};
    setsockopt(link->descriptor, SOL_SOCKET, SO_LINGER, &none, sizeof none);
    advance(link, LINK_DROPPED);
}

static void carry(struct link *link, const struct carrier *carrier) {
    link->carrier = carrier;
    carrier->open(link);
}

// Returns the bytes that were not needed to tell the protocol.
static struct span sniff(struct link *link, struct span bytes) {
    while (bytes.size > 0 && PREFACE[link->preface_size] &&
           bytes.bytes[0] == (uint8_t)PREFACE[link->preface_size]) {
        link->preface_size++;
        bytes = (struct span){bytes.bytes + 1, bytes.size - 1};
    }
    bool http2 = !PREFACE[link->preface_size];
    if (http2 || bytes.size > 0) {
        carry(link, http2 ? &HTTP2_CARRIER : &HTTP1_CARRIER);
        link->carrier->receive(link, (struct span){(const uint8_t *)PREFACE, link->preface_size});
    }
    return bytes;
}

// Whatever ALPN has agreed on, the first bytes say it again.
static void receive_plain(struct link *link, struct span bytes) {
    if (!link->carrier) {
        bytes = sniff(link, bytes);
    }
    if (link->carrier && link->phase == LINK_OPEN) {
        link->carrier->receive(link, bytes);
    }
}

static void receive_secure(struct link *link, struct span bytes) {
    uint8_t plain[TLS_RECORD_SIZE];
    size_t size;
    enum tls_outcome outcome;
    while ((outcome = tls_session_read(link->tls, &bytes, plain, &size)) == TLS_READ &&
           link->phase == LINK_OPEN) {
        receive_plain(link, (struct span){plain, size});
    }
    if (outcome == TLS_ENDED) {
        link->peer_finished = true;
    } else if (outcome == TLS_FAILED) {
        link_finish(link);
    }
}

static void receive(struct link *link, struct span bytes) {
    bool first = !link->carrier && !link->tls && link->preface_size == 0;
    if (first && bytes.bytes[0] == TLS_HANDSHAKE && link->listener->setup.tls) {
        link->tls = tls_session_open(link->listener->setup.tls, &link->unsent);
        link->peer.secure = true;
    }
    if (link->tls) {
        receive_secure(link, bytes);
    } else {
        receive_plain(link, bytes);
    }
}

static void read_socket(struct link *link) {
    struct listener *listener = link->listener;
    ssize_t size = recv(link->descriptor, listener->input, sizeof listener->input, 0);
    if (size > 0) {
        listener->counts.bytes_received += (size_t)size;
        if (link->phase == LINK_OPEN) {
            receive(link, (struct span){listener->input, (size_t)size});
        }
    } else if (size == 0) {
        link->peer_finished = true;
    } else if (errno != EAGAIN && errno != EINTR) {
        advance(link, LINK_DROPPED);
    }
}

static void on_ready(uv_poll_t *poll, int status, int events) {
    struct link *link = poll->data;
    link_wake(link);
    if (status < 0) {
        advance(link, LINK_DROPPED);
    } else if (events & UV_READABLE) {
        read_socket(link);
    }
}

static void watch(struct link *link) {
    bool reading = !link->peer_finished && (!link->paused || link->phase != LINK_OPEN);
    int events = (reading ? UV_READABLE : 0) | (link->unsent.size > 0 ? UV_WRITABLE : 0);
    if (events != link->events) {
        link->events = events;
        uv_poll_start(&link->poll, events, on_ready);
    }
}

bool link_open(struct listener *listener, const struct arrival *arrival, struct share *share) {
    struct link *link = memory_zeroed(sizeof *link);
    if (uv_poll_init(listener->setup.loop, &link->poll, arrival->descriptor) != 0) {
        free(link);
        return false;
    }
    link->poll.data = link;
    link->listener = listener;
    link->descriptor = arrival->descriptor;
    link->peer = arrival->peer;
    link->share = share;
    link->phase_began = link->sent_at = listener_now(listener);
    if (share) {
        share->links++;
    }
    LIST_INSERT_HEAD(&listener->links, link, among_all);
    listener->counts.connections++;
    listener->handle_count++;
    watch(link);
    return true;
}

static void on_closed(uv_handle_t *poll) {
    struct link *link = poll->data;
    listener_release(link->listener);
    free(link);
}

static void close_exchanges(struct link *link) {
    while (!LIST_EMPTY(&link->exchanges)) {
        exchange_close(LIST_FIRST(&link->exchanges));
    }
}

static void close_link(struct link *link) {
    close_exchanges(link);
    if (link->carrier) {
        link->carrier->free(link);
    }
    tls_session_free(link->tls);
    buffer_free(&link->unsent);
    if (link->share) {
        link->share->links--;
    }
    LIST_REMOVE(link, among_all);
    link->listener->counts.connections--;
    uv_close((uv_handle_t *)&link->poll, on_closed);
    close(link->descriptor);
}

// Returns how many of the bytes the kernel took.
static size_t write_socket(struct link *link, struct span bytes) {
    ssize_t size = send(link->descriptor, bytes.bytes, bytes.size, MSG_NOSIGNAL);
    if (size < 0) {
        if (errno != EAGAIN && errno != EINTR) {
            advance(link, LINK_DROPPED);
        }
        return 0;
    }
    link->listener->counts.bytes_sent += (size_t)size;
    link->sent_at = listener_now(link->listener);
    return (size_t)size;
}

static void write_unsent(struct link *link) {
    if (link->unsent.size > 0) {
        buffer_drop_front(&link->unsent, write_socket(link, buffer_span(&link->unsent)));
        if (link->unsent.size == 0 && link->unsent.capacity > KEPT_CAPACITY) {
            buffer_free(&link->unsent);
        }
    }
}

static void send_batch(struct link *link) {
    struct buffer *batch = &link->listener->batch;
    batch->size = 0;
    size_t room = link->unsent.size > 0 ? 0 : BATCH_SIZE;
    link->carrier->produce(link, batch, room);
    if (batch->size == 0) {
        return;
    }
    link->sent_at = listener_now(link->listener);
    if (link->tls) {
        if (!tls_session_write(link->tls, buffer_span(batch))) {
            advance(link, LINK_DROPPED);
        }
        write_unsent(link);
    } else {
        size_t sent = link->unsent.size > 0 ? 0 : write_socket(link, buffer_span(batch));
        buffer_append(&link->unsent, batch->bytes + sent, batch->size - sent);
    }
    if (batch->size >= room && link->unsent.size == 0) {
        link_wake(link);
    }
}

static void send_farewell(struct link *link) {
    close_exchanges(link);
    if (link->tls) {
        tls_session_finish(link->tls);
        write_unsent(link);
    }
    if (link->unsent.size == 0) {
        shutdown(link->descriptor, SHUT_WR);
        advance(link, LINK_LINGERING);
    }
}

void link_flush(struct link *link) {
    if (link->phase == LINK_DROPPED || (link->phase == LINK_LINGERING && link->peer_finished)) {
        close_link(link);
        return;
    }
    link->awake = false;
    write_unsent(link);
    if (link->phase == LINK_OPEN && link->carrier) {
        send_batch(link);
    } else if (link->phase == LINK_OPEN && (link->peer_finished || link->listener->closing)) {
        link_finish(link);
    }
    if (link->phase == LINK_FINISHING) {
        send_farewell(link);
    }
    watch(link);
}

static bool has_lingered(const struct link *link) {
    const struct listener *listener = link->listener;
    return listener->closing
               ? listener_now(listener) >= link->phase_began + CLOSING_LINGER_MS
               : listener_has_waited(listener, link->phase_began, NET_LINGER_PATIENCES);
}

void link_sweep(struct link *link) {
    const struct listener *listener = link->listener;
    bool stalled =
        link->unsent.size > 0 && listener_has_waited(listener, link->sent_at, NET_STALL_PATIENCES);
    bool mute = !link->carrier && link->phase == LINK_OPEN &&
                listener_has_waited(listener, link->phase_began, 1);
    if (stalled) {
        link_reset(link);
    } else if (mute || (link->phase == LINK_LINGERING && has_lingered(link)) ||
               (listener->closing && listener_now(listener) >= listener->closing_deadline)) {
        advance(link, LINK_DROPPED);
    } else if (link->phase == LINK_OPEN && link->carrier) {
        for (struct exchange *exchange = LIST_FIRST(&link->exchanges); exchange;
             exchange = LIST_NEXT(exchange, among_link)) {
            exchange_sweep(exchange);
        }
        link->carrier->sweep(link);
    }
}
