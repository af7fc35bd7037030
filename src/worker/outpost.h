// The outpost: one run of `fray worker`. Its parts, from the bottom up:
//
//   examination.c  checks the machine
//   uplink.c    asks the server
//   stock.c     fetches games and bots into the cache
//   stage.c     runs the venue in which a job is played
//   stint.c     plays one job, and reports on it
//   lane.c      a thread that takes tickets, one at a time
//   courier.c   brings the server the media that matches have baked
//   outpost.c   joins, keeps in touch, and drains
//
// Like a server, it runs no game's code and no bot itself.
#pragma once

#include <stdatomic.h>

#include "base/log.h"
#include "base/secret.h"
#include "net/client_address.h"
#include "queue/broker.h"

struct outpost_settings {
    struct client_address server;
    const char *server_certificate; // A path, or NULL.
    const char *token;
    struct broker_settings queue;
    const char *name;
    int lanes;         // For any job. There is one more for errands.
    const char *cache; // A folder.
    int cache_mib;
    const char *const *mounts; // Ended by NULL; or NULL.
    struct log log;            // Any thread may write to it.
};

struct outpost {
    struct outpost_settings settings;
    char shift[SECRET_SIZE + 1];
    const char *stock, *depot; // Folders in the cache.
    const char *const *mounts; // From the root.
    const char *stream;        // The server's, once it has answered.
    struct arena arena;

    atomic_int lease_ms;    // For how long the server bears with silence.
    atomic_bool in_touch;   // With the server. No ticket is taken without.
    atomic_bool queue_lost; // Whether that is the last that was said of NATS.
    atomic_bool draining;   // No ticket is taken any more.
    atomic_bool abandoning; // Nor is a job finished.
    atomic_int running_lanes;
};

// Works until a signal drains it. It fails if it cannot join, or is sent away.
bool outpost_run(const struct outpost_settings *settings, struct error *error);

// One line for the operator.
void outpost_log(const struct outpost *outpost, const char *format, ...) PRINTF_LIKE(2);
