// An audience: all who watch one view of a reel, and the few projectors that they share.
//
// Each viewer is served by the foremost projector that has not yet dropped its next event. So those
// who keep up share one, and a late or slow viewer has another until it reaches that one's window.
#pragma once

#include "server/projector.h"
#include "server/viewer.h"

enum {
    AUDIENCE_MAX_COUNT = 2048,
    AUDIENCE_MAX_PROJECTORS = 4,
    VIEW_NONE = -1, // For guests, who hear only of the room.
};

struct audience {
    LIST_ENTRY(audience) in_feeds, in_reel;
    TAILQ_ENTRY(audience) in_due;
    bool due;

    struct reel *reel;
    struct vantage vantage;
    LIST_HEAD(, viewer) viewers;
    struct projector *projectors[AUDIENCE_MAX_PROJECTORS]; // Any may be NULL.
};

// Finds the audience of a vantage, or makes it. Fails with ERROR_BUSY if there are too many.
struct audience *audience_of(struct reel *reel, struct vantage vantage, struct error *error);

// Cuts off any viewers that are left.
void audience_close(struct audience *audience);

// Does a bounded amount of work. Returns whether there may be more.
bool audience_serve(struct audience *audience);

// The reel has a new announcement, and the match's seats may have changed hands.
void audience_announce(struct audience *audience, const struct stored_match *match);
