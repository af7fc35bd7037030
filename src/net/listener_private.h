// What a listener shares with its links and their exchanges.
#pragma once

#include <sys/queue.h>

#include "net/limits.h"
#include "net/listener.h"
#include "net/port.h"

enum {
    LISTENER_READ_SIZE = 64 << 10,
    LISTENER_SHARE_COUNT = 16384,
};

// How much of the server an address is using. The rare ones whose hashes collide share a share.
struct share {
    uint16_t links, exchanges;
};

struct listener {
    struct listener_setup setup;
    struct listener_counts counts;
    struct port port;

    uv_poll_t door;     // The port, while connections are taken.
    uv_idle_t flusher;  // Runs while any link is awake.
    uv_timer_t sweeper; // The one clock of all time limits. It runs while there are links.
    int handle_count;   // Of those and of links. The listener is freed with the last.

    uint64_t overdue_at; // The process stands still from then until the next sweep.
    uint64_t stalled_ms;

    LIST_HEAD(, link) links;
    STAILQ_HEAD(awake_links, link) awake; // Those with something to do before the loop next waits.

    bool closing;
    uint64_t closing_deadline;

    size_t most_links;
    size_t exchange_count;
    size_t input_size, output_size; // What exchanges are holding.
    struct share shares[LISTENER_SHARE_COUNT];

    time_t dated;
    char date[32];

    // Links take turns with these, so that an idle one holds no buffer.
    struct buffer batch;
    uint8_t input[LISTENER_READ_SIZE];
};

// Milliseconds by the loop's clock, as are all times here; but without the time for which the
// process has stood still, as no peer could be heard then.
static inline uint64_t listener_now(const struct listener *listener) {
    uint64_t now = uv_now(listener->setup.loop);
    return (now < listener->overdue_at ? now : listener->overdue_at) - listener->stalled_ms;
}

// The time that lies so many patiences after another.
static inline uint64_t listener_after(const struct listener *listener, uint64_t time,
                                      int patiences) {
    return time + (uint64_t)patiences * (uint64_t)listener->setup.patience_ms;
}

// Whether so many patiences have passed since a time.
static inline bool listener_has_waited(const struct listener *listener, uint64_t since,
                                       int patiences) {
    return listener_now(listener) >= listener_after(listener, since, patiences);
}

// For the Date header.
const char *listener_date(struct listener *listener);

// Has link_flush called before the loop next waits.
void listener_wake(struct listener *listener, struct link *link);

// A link's handle has closed.
void listener_release(struct listener *listener);
