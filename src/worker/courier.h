// The courier. A replay names a baked level, or a texture from a mount, by its hash alone, and a
// viewer fetches it from the server. So what comes into a worker's depot is offered to the
// server's.
#pragma once

#include "worker/uplink.h"

enum {
    COURIER_AGAIN_MINUTES = 10 // All is offered so often, as the server's depot may drop a medium.
};

// A zeroed courier has offered nothing.
struct courier {
    uint64_t stamp; // The depot's, when it last did.
    int64_t offered_at;
    bool settled; // The stamp was the same before. Its clock is coarse, and may miss a last medium.
};

// Blocks while it sends. What it could not is tried on the next call.
void courier_attend(struct courier *courier, struct uplink *uplink);
