#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/memory.h"
#include "net/link.h"

enum {
    ARRIVALS_PER_TURN = 64,
    LONGEST_SWEEP_MS = 250,
    SHORTEST_SWEEP_MS = 10,
};

#define FULL_BODY "{\"error\":\"the server has too many connections; try again soon\"}"
static const char FULL_RESPONSE[] = "HTTP/1.1 503 Service Unavailable\r\n"
                                    "content-type: application/json\r\n"
                                    "retry-after: 1\r\n"
                                    "connection: close\r\n"
                                    "content-length: 63\r\n\r\n" FULL_BODY;
_Static_assert(sizeof FULL_BODY - 1 == 63, "the length in the head");

static void on_arrival(uv_poll_t *door, int status, int events);

const char *listener_date(struct listener *listener) {
    time_t now = time(NULL);
    struct tm parts;
    if (now != listener->dated && gmtime_r(&now, &parts)) {
        strftime(listener->date, sizeof listener->date, "%a, %d %b %Y %H:%M:%S GMT", &parts);
        listener->dated = now;
    }
    return listener->date;
}

void listener_release(struct listener *listener) {
    if (--listener->handle_count == 0) {
        buffer_free(&listener->batch);
        free(listener);
    }
}

static void on_handle_closed(uv_handle_t *handle) {
    listener_release(handle->data);
}

// A link that wakes meanwhile waits for the next turn, so that none can keep the loop to itself.
static void on_flush(uv_idle_t *flusher) {
    struct listener *listener = flusher->data;
    struct link *next = STAILQ_FIRST(&listener->awake);
    STAILQ_INIT(&listener->awake);
    uv_idle_stop(flusher);
    while (next) {
        struct link *link = next;
        next = STAILQ_NEXT(link, among_awake);
        link_flush(link);
    }
}

void listener_wake(struct listener *listener, struct link *link) {
    STAILQ_INSERT_TAIL(&listener->awake, link, among_awake);
    uv_idle_start(&listener->flusher, on_flush);
}

// The next sweep is due within LONGEST_SWEEP_MS, and may be as late again.
static void wind_clock(struct listener *listener) {
    uint64_t now = uv_now(listener->setup.loop);
    listener->stalled_ms = now - listener_now(listener);
    listener->overdue_at = now + LONGEST_SWEEP_MS + LONGEST_SWEEP_MS;
}

static void on_sweep(uv_timer_t *sweeper) {
    struct listener *listener = sweeper->data;
    wind_clock(listener);
    for (struct link *link = LIST_FIRST(&listener->links); link;
         link = LIST_NEXT(link, among_all)) {
        link_sweep(link);
    }
    if (!listener->closing && !uv_is_active((uv_handle_t *)&listener->door)) {
        uv_poll_start(&listener->door, UV_READABLE, on_arrival);
    }
    if (LIST_EMPTY(&listener->links)) {
        uv_timer_stop(sweeper);
        if (listener->closing) {
            uv_close((uv_handle_t *)&listener->flusher, on_handle_closed);
            uv_close((uv_handle_t *)sweeper, on_handle_closed);
        }
    }
}

static void start_sweeping(struct listener *listener) {
    if (!uv_is_active((uv_handle_t *)&listener->sweeper)) {
        int quarter = listener->setup.patience_ms / 4;
        uint64_t period = (uint64_t)MAX(SHORTEST_SWEEP_MS, MIN(quarter, LONGEST_SWEEP_MS));
        wind_clock(listener);
        uv_timer_start(&listener->sweeper, on_sweep, period, period);
    }
}

// There is no room even to learn its protocol. Closing on unread input would reset the connection.
static void turn_away(struct listener *listener, int descriptor) {
    recv(descriptor, listener->input, sizeof listener->input, 0);
    send(descriptor, FULL_RESPONSE, sizeof FULL_RESPONSE - 1, MSG_NOSIGNAL);
    close(descriptor);
    listener->counts.connections_refused++;
}

static void admit(struct listener *listener, const struct arrival *arrival) {
    struct share *share = listener->setup.proxied || arrival->peer.loopback
                              ? NULL
                              : &listener->shares[arrival->origin % LISTENER_SHARE_COUNT];
    bool room = listener->counts.connections < listener->most_links &&
                (!share || share->links < MIN(NET_MAX_LINKS_PER_ADDRESS, listener->most_links / 2));
    if (room && link_open(listener, arrival, share)) {
        listener->counts.connections_accepted++;
    } else {
        turn_away(listener, arrival->descriptor);
    }
}

static void on_arrival(uv_poll_t *door, int status, int events) {
    (void)status;
    (void)events;
    struct listener *listener = door->data;
    start_sweeping(listener);
    for (int i = 0; i < ARRIVALS_PER_TURN; i++) {
        struct arrival arrival;
        if (!port_accept(&listener->port, &arrival)) {
            if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
                uv_poll_stop(door); // Until the next sweep, or the loop would spin.
            }
            return;
        }
        admit(listener, &arrival);
    }
}

struct listener *listener_open(const struct listener_setup *setup, struct error *error) {
    struct listener *listener = memory_zeroed(sizeof *listener);
    if (!port_open(&listener->port, setup->host, setup->port, error)) {
        free(listener);
        return NULL;
    }
    int failure = uv_poll_init(setup->loop, &listener->door, listener->port.descriptor);
    if (failure) {
        error_set(error, ERROR_SYSTEM, "cannot watch the port: %s", uv_strerror(failure));
        close(listener->port.descriptor);
        free(listener);
        return NULL;
    }
    listener->setup = *setup;
    if (setup->patience_ms <= 0) {
        listener->setup.patience_ms = NET_DEFAULT_PATIENCE_MS;
    }
    size_t descriptors = port_raise_descriptor_limit((size_t)NET_MAX_LINKS * 2);
    listener->most_links = MIN(NET_MAX_LINKS, descriptors / 4 * 3);
    STAILQ_INIT(&listener->awake);

    uv_idle_init(setup->loop, &listener->flusher);
    listener->overdue_at = uv_now(setup->loop);
    uv_timer_init(setup->loop, &listener->sweeper);
    listener->door.data = listener->flusher.data = listener->sweeper.data = listener;
    listener->handle_count = 3;
    uv_poll_start(&listener->door, UV_READABLE, on_arrival);
    return listener;
}

int listener_port(const struct listener *listener) {
    return listener->port.number;
}

bool listener_is_loopback(const struct listener *listener) {
    return listener->port.loopback;
}

const struct listener_counts *listener_counts(const struct listener *listener) {
    return &listener->counts;
}

void listener_close(struct listener *listener, int grace_ms) {
    listener->closing = true;
    listener->closing_deadline = listener_now(listener) + (uint64_t)MAX(grace_ms, 0);
    uv_close((uv_handle_t *)&listener->door, on_handle_closed);
    close(listener->port.descriptor);
    for (struct link *link = LIST_FIRST(&listener->links); link;
         link = LIST_NEXT(link, among_all)) {
        link_wake(link);
    }
    uv_timer_start(&listener->sweeper, on_sweep, SHORTEST_SWEEP_MS, SHORTEST_SWEEP_MS);
}
