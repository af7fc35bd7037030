#include "worker/courier.h"

#include <stdlib.h>

#include "assets/depot.h"
#include "base/clock.h"
#include "base/disk.h"
#include "base/hash.h"
#include "queue/assignment.h"

enum {
    GLANCE_MS = 100
};

// One that is refused would be refused again.
static bool deliver(struct uplink *uplink, uint64_t hash) {
    struct buffer content = {0};
    struct error error = {0};
    if (depot_get(uplink->outpost->depot, hash, &content) &&
        !uplink_ask(uplink, "POST", "/media", buffer_span(&content), &error)) {
        outpost_log(uplink->outpost, "viewers will lack the medium " HASH_FORMAT ": %s", hash,
                    error.message);
    }
    buffer_free(&content);
    return error.code != ERROR_BUSY;
}

static bool offer(struct uplink *uplink, struct span hashes, struct arena *arena) {
    bool going = uplink_ask(uplink, "POST", "/offers", hashes, &(struct error){0});
    struct reader wanted = {(uint8_t *)arena_copy(arena, uplink->reply.bytes, uplink->reply.size),
                            .left = uplink->reply.size};
    while (going && !uplink->outpost->abandoning && wanted.left >= sizeof(uint64_t)) {
        going = deliver(uplink, reader_fixed64(&wanted));
    }
    return going;
}

// What is derived from a medium has an ending.
static bool offer_all(struct uplink *uplink) {
    struct arena arena = {0};
    struct buffer hashes = {0};
    bool going = true;
    for (const char *const *name = disk_list(uplink->outpost->depot, &arena); going && *name;
         name++) {
        if (!strchr(*name, '.')) {
            buffer_fixed64(&hashes, strtoull(*name, NULL, 16));
        }
        if (BUFFER_COUNT(&hashes, uint64_t) == WORK_MAX_OFFERED_MEDIA || !name[1]) {
            going = offer(uplink, buffer_span(&hashes), &arena);
            hashes.size = 0;
        }
    }
    buffer_free(&hashes);
    arena_free(&arena);
    return going;
}

// The depot, as it was when all of it was last offered.
struct tour {
    uint64_t stamp;
    int64_t made_at;
    bool settled; // The stamp was the same before. Its clock is coarse, and may miss a last medium.
};

static void tour_if_due(struct tour *last, struct uplink *uplink) {
    struct tour now = {disk_stamp_of(uplink->outpost->depot), .made_at = clock_now()};
    now.settled = now.stamp == last->stamp;
    bool due = !now.settled || !last->settled ||
               now.made_at - last->made_at > COURIER_AGAIN_MINUTES * (60 * CLOCK_SECOND);
    if (due && offer_all(uplink)) {
        *last = now;
    }
}

static void run(void *data) {
    struct courier *courier = data;
    const struct outpost *outpost = courier->uplink.outpost;
    struct tour last = {0};
    for (bool more = true; more && !outpost->abandoning;) {
        uv_sleep(GLANCE_MS);
        more = outpost->running_lanes > 0;
        last = atomic_exchange(&courier->start_over, false) ? (struct tour){0} : last;
        if (outpost->in_touch) {
            tour_if_due(&last, &courier->uplink);
        }
    }
    courier->busy = false;
}

bool courier_start(struct courier *courier, const struct outpost *outpost, struct error *error) {
    if (!uplink_open(&courier->uplink, outpost, error)) {
        return false;
    }
    courier->busy = true;
    courier->started = uv_thread_create(&courier->thread, run, courier) == 0;
    return courier->started || error_set(error, ERROR_SYSTEM, "cannot start a thread");
}

void courier_join(struct courier *courier) {
    if (courier->started) {
        uv_thread_join(&courier->thread);
    }
    uplink_close(&courier->uplink);
}
