// A connection to NATS, and the names that a contest has there. These calls block.
//
// A contest's stream is a work queue of tickets. A ticket is a random name and no more, which only
// the server can redeem. So NATS sees no seed, code or result, and has nothing that can be lost.
#pragma once

#include <nats/nats.h>

#include "base/arena.h"

enum {
    TICKET_SIZE = 20,
    BROKER_WAIT_MS = 2000, // To connect, and for each answer.
};

// Each has a subject, and a consumer of its own.
enum track {
    TRACK_ANY,
    TRACK_ERRANDS, // For the lane that each worker keeps for trials and tests.
    TRACK_COUNT,
};

extern const char *const TRACK_NAMES[TRACK_COUNT];

// All but the first may be NULL. The last three are paths.
struct broker_settings {
    const char *url;        // Several are parted by commas. It may hold a password.
    const char *jwt, *seed; // A user's, from a .creds file.
    const char *authority;  // The certificate by which NATS's is checked.
    const char *certificate, *key;
};

// A zeroed broker is closed. It does not reconnect by itself: close it, and open it again.
struct broker {
    natsConnection *connection;
    jsCtx *jetstream;
};

// ERROR_BUSY means that NATS cannot be reached now. Any other failure needs the operator.
bool broker_open(struct broker *broker, const struct broker_settings *settings,
                 struct error *error);
void broker_close(struct broker *broker);

// Fails once NATS has forbidden anything on this connection. It does not answer such a request.
bool broker_check_permissions(const struct broker *broker, struct error *error);

// Explains this thread's last failure, and returns false.
bool broker_fail(natsStatus status, struct error *error);

// The subject of a track, or with ">" of all.
const char *broker_subject(const char *stream, const char *track, struct arena *arena);

// The first comes before the process has used OpenSSL, and the second once every broker is closed.
void broker_start_up(void);
void broker_shut_down(void);
