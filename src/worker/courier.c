#include "worker/courier.h"

#include <stdlib.h>

#include "assets/depot.h"
#include "base/clock.h"
#include "base/disk.h"
#include "base/hash.h"
#include "queue/assignment.h"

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
    while (going && wanted.left >= sizeof(uint64_t)) {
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

void courier_attend(struct courier *courier, struct uplink *uplink) {
    struct courier now = {disk_stamp_of(uplink->outpost->depot), .offered_at = clock_now()};
    now.settled = now.stamp == courier->stamp;
    bool due = !now.settled || !courier->settled ||
               now.offered_at - courier->offered_at > COURIER_AGAIN_MINUTES * (60 * CLOCK_SECOND);
    if (due && offer_all(uplink)) {
        *courier = now;
    }
}
