// A viewer: one stream of a match's events, over SSE or WebSocket. It lives in its exchange's
// arena.
#pragma once

#include "server/feeds_private.h"

struct viewer {
    // Set by the caller. The rest starts as zero.
    struct exchange *exchange;
    bool websocket;      // It has been accepted as one.
    bool wants_room;     // Whether it asked for announcements.
    uint32_t next;       // The index of the event that it waits for, or INDEX_LATEST.
    int seat;            // The seat that entitles it to watch, or 0 if it needs none;
    struct digest token; // and that seat's token, when it came.

    LIST_ENTRY(viewer) in_audience;
    struct audience *audience;
    bool begun;      // Its response has a head.
    bool knows_room; // It has had the latest announcement.
};

void viewer_join(struct viewer *viewer, struct audience *audience);

// Whether it still has what let it in: its seat, or an open one if it is a guest.
bool viewer_is_welcome(const struct viewer *viewer, const struct stored_match *match);

// If not, its audience is served again once it has.
bool viewer_has_room(struct viewer *viewer);

void viewer_send(struct viewer *viewer, uint32_t index, struct span event);

// Sends the latest announcement, if that is due and there is room.
void viewer_tell_of_room(struct viewer *viewer);

// Each takes it out of its audience. The second is for a reel that cannot be read, or a server that
// is stopping.
void viewer_end(struct viewer *viewer);
void viewer_cut_off(struct viewer *viewer);
