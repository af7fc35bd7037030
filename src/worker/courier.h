// The courier. A replay names a baked level, or a texture from a mount, by its hash alone, and a
// viewer fetches it from the server. So what comes into a worker's depot is offered to the
// server's.
#pragma once

#include <uv.h>

#include "worker/uplink.h"

enum {
    COURIER_AGAIN_MINUTES = 10 // All is offered so often, as the server's depot may drop a medium.
};

// It has a thread, as a level may take longer to send than a worker may be silent. Zero it.
struct courier {
    atomic_bool start_over; // For anybody to set: the server is a new one, and may lack anything.
    atomic_bool busy;       // Until it has made one more round after the last lane has stopped.

    uv_thread_t thread;
    bool started;
    struct uplink uplink;
};

// After the lanes. Join it afterwards, even if this fails.
bool courier_start(struct courier *courier, const struct outpost *outpost, struct error *error);
void courier_join(struct courier *courier);
