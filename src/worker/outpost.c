#include "worker/outpost.h"

#include <signal.h>
#include <stdlib.h>

#include "base/clock.h"
#include "net/port.h"
#include "worker/courier.h"
#include "worker/examination.h"
#include "worker/lane.h"

enum {
    JOIN_MS = 15000, // For a server and a queue that are starting too.
    GLANCE_MS = 200,
    GREETINGS_PER_LEASE = 8,
    MAX_GREETING_MS = 2000,
    DESCRIPTORS = 8192,   // Each lane takes a dozen, and the usual limit is 1,024.
    SIGNAL_ECHO_MS = 100, // `timeout` sends its one signal twice.
};

// The main thread's.
struct warden {
    struct outpost outpost;
    struct uplink uplink;
    json_t *greeting;
    int64_t greet_at;
    struct courier courier;
    sigset_t signals;
    int64_t signalled_at; // Or 0.
};

void outpost_log(const struct outpost *outpost, const char *format, ...) {
    va_list list;
    va_start(list, format);
    log_tell(&outpost->settings.log, format, list);
    va_end(list);
}

static bool read_welcome(struct warden *warden, struct error *error) {
    struct outpost *outpost = &warden->outpost;
    const struct buffer *reply = &warden->uplink.reply;
    json_t *json = json_loadb((const char *)reply->bytes, reply->size, 0, NULL);
    const char *stream;
    int lease_ms;
    int is_new;
    bool read = json_unpack(json, "{ss si sb}", "stream", &stream, "lease_ms", &lease_ms, "new",
                            &is_new) == 0;
    if (read) {
        outpost->stream = outpost->stream ? outpost->stream : arena_string(&outpost->arena, stream);
        outpost->lease_ms = lease_ms;
        if (is_new) {
            warden->courier.start_over = true;
        }
    }
    json_decref(json);
    return read || error_set(error, ERROR_DAMAGED, "%s does not answer as a Fray server does",
                             outpost->settings.server.authority);
}

static bool greet(struct warden *warden, struct error *error) {
    struct outpost *outpost = &warden->outpost;
    json_object_set_new(warden->greeting, "draining", json_boolean(outpost->draining));
    char *body = json_dumps(warden->greeting, JSON_COMPACT);
    bool welcome =
        uplink_ask(&warden->uplink, "PUT", "", span_of(body), error) && read_welcome(warden, error);
    free(body);
    int wait_ms = welcome ? outpost->lease_ms / GREETINGS_PER_LEASE : GLANCE_MS;
    warden->greet_at =
        clock_now() + (wait_ms < MAX_GREETING_MS ? wait_ms : MAX_GREETING_MS) * CLOCK_MILLISECOND;
    return welcome;
}

static void await_signal(struct warden *warden) {
    struct outpost *outpost = &warden->outpost;
    struct timespec glance = {.tv_nsec = GLANCE_MS * CLOCK_MILLISECOND};
    if (sigtimedwait(&warden->signals, NULL, &glance) < 0) {
        return;
    }
    if (!warden->signalled_at) {
        warden->signalled_at = clock_now();
        warden->greet_at = 0;
        outpost->draining = true;
        outpost_log(outpost, "finishing the jobs in hand; another signal gives them back at once");
    } else if (clock_now() - warden->signalled_at > SIGNAL_ECHO_MS * CLOCK_MILLISECOND) {
        outpost->abandoning = true;
    }
}

// NATS comes first, so that the server never counts on a worker that cannot take a ticket.
static bool try_joining(struct warden *warden, struct error *error) {
    struct broker broker = {0};
    bool reached = broker_open(&broker, &warden->outpost.settings.queue, error);
    broker_close(&broker);
    return reached && greet(warden, error);
}

static bool join(struct warden *warden, struct error *error) {
    struct outpost *outpost = &warden->outpost;
    int64_t deadline = clock_now() + JOIN_MS * CLOCK_MILLISECOND;
    for (bool first = true; !try_joining(warden, error); first = false) {
        if (error->code != ERROR_BUSY || clock_now() > deadline || outpost->draining) {
            return false;
        }
        if (first) {
            outpost_log(outpost, "%s; trying for %d s", error->message, JOIN_MS / 1000);
        }
        await_signal(warden);
    }
    outpost->in_touch = true;
    outpost_log(outpost, "%s has joined %s, for %d job%s at once", outpost->settings.name,
                outpost->settings.server.authority, outpost->settings.lanes,
                outpost->settings.lanes == 1 ? "" : "s");
    return true;
}

// It fails only if the server has sent this worker away.
static bool keep_in_touch(struct warden *warden, struct error *error) {
    struct outpost *outpost = &warden->outpost;
    if (clock_now() < warden->greet_at) {
        return true;
    }
    bool welcome = greet(warden, error);
    if (!welcome && error->code == ERROR_MISMATCH) {
        return false;
    }
    if (atomic_exchange(&outpost->in_touch, welcome) != welcome) {
        outpost_log(outpost, "%s", welcome ? "the server is in reach" : error->message);
    }
    return true;
}

static bool work(struct warden *warden, struct error *error) {
    struct outpost *outpost = &warden->outpost;
    int count = outpost->settings.lanes + 1;
    struct lane *lanes = ARENA_ARRAY(&outpost->arena, struct lane, (size_t)count);
    bool going = true;
    for (int i = 0; going && i < count; i++) {
        going = lane_start(&lanes[i], outpost, i == 0 ? TRACK_ERRANDS : TRACK_ANY, error);
    }
    going = going && courier_start(&warden->courier, outpost, error);
    while (going && warden->courier.busy && !outpost->abandoning) {
        await_signal(warden);
        going = keep_in_touch(warden, error);
    }
    outpost->draining = outpost->abandoning = true;
    if (outpost->in_touch) {
        uplink_ask(&warden->uplink, "DELETE", "", (struct span){0}, &(struct error){0});
    }
    for (int i = 0; i < count; i++) {
        lane_join(&lanes[i]);
    }
    courier_join(&warden->courier);
    return going;
}

// Before there is any other thread, so that none of them takes a signal.
static void hold_signals(sigset_t *signals) {
    struct sigaction hang_up = {0};
    sigemptyset(signals);
    sigaddset(signals, SIGTERM);
    sigaddset(signals, SIGINT);
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) { // As by nohup.
        sigaddset(signals, SIGHUP);
    }
    pthread_sigmask(SIG_BLOCK, signals, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool outpost_run(const struct outpost_settings *settings, struct error *error) {
    struct warden warden = {.outpost.settings = *settings};
    secret_make(warden.outpost.shift, SECRET_SIZE);
    port_raise_descriptor_limit(DESCRIPTORS);
    warden.greeting = outpost_examine(&warden.outpost, error);
    hold_signals(&warden.signals);
    bool done = warden.greeting && uplink_open(&warden.uplink, &warden.outpost, error) &&
                join(&warden, error) && work(&warden, error);
    uplink_close(&warden.uplink);
    broker_shut_down();
    json_decref(warden.greeting);
    arena_free(&warden.outpost.arena);
    return done;
}
