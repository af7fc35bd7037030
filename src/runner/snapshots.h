// Snapshots: a live match's views in binary, for the sockets that follow them. docs/snapshots.md
// has the layout.
//
// The worker encodes each once, for all who share a view, and the server only passes it on.
#pragma once

#include "match/views.h"
#include "runner/note.h"

// A set of views: the spectator's, and the seats' as seat_bit.
struct view_mask {
    bool spectator;
    uint64_t seats;
};

static inline bool view_mask_has(struct view_mask mask, int view) {
    return view == 0 ? mask.spectator : (mask.seats & seat_bit(view)) != 0;
}

// It starts as zero, but for what its owner sets.
struct snapshots {
    struct buffer *outbox; // Borrowed.
    uint32_t slot;
    int tick_rate, rate; // One is due `rate` times in `tick_rate` ticks. Zeros mean every tick.

    struct view_mask followed;

    // What the followers have been sent. While one is due every tick, that is the frame before, and
    // the views are not copied.
    uint32_t tick;
    double scores[FRAY_MAX_SEATS + 1];
    struct view_set *sent;
    struct buffer cues; // Since then.

    struct channel *channels; // By view, from the first snapshot in 3D on.
    struct buffer body;       // Of the message that is being squeezed.
};

// Takes a NOTE_FOLLOW: sends a view whole, and its changes from then on. `views` are the match's
// latest.
void snapshots_follow(struct snapshots *snapshots, const struct note *request,
                      const struct match *match, const struct views *views);
void snapshots_unfollow(struct snapshots *snapshots, int view);

// After each frame. It sends what has changed, if a snapshot is due.
void snapshots_take(struct snapshots *snapshots, const struct match *match,
                    const struct views *views);

// Sends what has changed now, as when the match has ended.
void snapshots_flush(struct snapshots *snapshots, const struct match *match,
                     const struct views *views);

void snapshots_free(struct snapshots *snapshots);

// For the server: takes a NOTE_SNAPSHOT apart.
struct snapshot {
    struct view_mask views;
    bool whole;
    struct span message;
};

struct snapshot snapshot_of_note(const struct note *note);
