// What the parts of the feeds share. From the records to the sockets, they are:
//
//   tape.c       writes a live match's reel
//   reel.c       one match's records, from the store and from memory
//   projector.c  reads a reel, and encodes one view of it as events
//   audience.c   all who watch one view of a reel, and the few projectors that they share
//   viewer.c     one stream, which is no more than the index of its next event
//   feeds.c      gives each audience that has work its turn
#pragma once

#include <sys/queue.h>

#include "server/tape.h"

struct feeds {
    struct server *server;
    struct packer *packer;
    struct unpacker *unpacker;
    struct buffer piece, event; // Scratch.

    TAILQ_HEAD(, tape) tapes; // Those with a tail, the oldest first.
    uv_timer_t sweeper;       // Stores what the tapes have held for long enough.

    LIST_HEAD(, audience) audiences;
    int audience_count;
    TAILQ_HEAD(, audience) due;
    uv_idle_t usher; // Runs while any is due.

    int open_handles;
};

// Has the audience served soon, from the loop.
void feeds_schedule(struct feeds *feeds, struct audience *audience);

// The reel of a match that has no room: one that is already being watched, or else a new one. The
// caller releases it.
struct reel *feeds_find_reel(struct feeds *feeds, const struct stored_match *match);

struct reel *tape_reel(const struct tape *tape);
