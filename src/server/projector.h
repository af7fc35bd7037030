// A projector: reads a reel from its start, and encodes one view of it as events.
//
// It only goes forward, and keeps a window of its latest events. Event N is frame N, and the last
// is the result, so every projector of a view makes the same bytes.
#pragma once

#include "replay/vantage.h"
#include "server/reel.h"

// In place of an index: whichever event is the latest. It lies beyond them all.
#define INDEX_LATEST UINT32_MAX

struct projector {
    uint32_t first, end;  // The window holds the events from the one, and before the other.
    bool finished;        // It has made the last event.
    struct error failure; // Its code is ERROR_NONE while it can go on.

    // The projector's own.
    struct reel *reel;
    struct vantage vantage;
    struct reel_place place;
    struct buffer records;
    struct replay *replay;      // NULL until the header has come.
    struct buffer window, ends; // The events' text, and where each ends, as size_t.
    struct buffer whole;        // The latest frame as one event, or empty until it is asked for.
};

struct projector *projector_open(struct reel *reel, struct vantage vantage);
void projector_close(struct projector *projector);

// Reads on for a moment. Frames before the one that is wanted are passed over without being
// encoded. Returns whether it got anywhere.
bool projector_advance(struct projector *projector, uint32_t wanted);

// The data of an event in the window.
struct span projector_event(const struct projector *projector, uint32_t index);

// Whether it has read all that there is so far.
bool projector_is_current(const struct projector *projector);

uint32_t projector_frame_count(const struct projector *projector);

// An event for the latest frame that holds all of its scene.
struct span projector_whole(struct projector *projector);
