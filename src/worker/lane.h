// A lane: a thread that takes tickets from one track and plays their jobs, until the worker drains.
#pragma once

#include <uv.h>

#include "queue/inbox.h"
#include "worker/stage.h"

// Zero it.
struct lane {
    struct outpost *outpost;
    uv_thread_t thread;
    bool started;

    // The thread's.
    struct inbox inbox;
    struct uplink uplink;
    struct stage stage;
    int failures; // In a row.
    int64_t idle_since;
};

// Join it afterwards, even if this fails.
bool lane_start(struct lane *lane, struct outpost *outpost, enum track track, struct error *error);
void lane_join(struct lane *lane);
