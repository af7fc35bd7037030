// A vantage: as much of one view as its holder may be shown. A seat of a drop-in match changes
// hands, and what an earlier holder saw stays theirs.
#pragma once

#include "match/views.h"

struct vantage {
    int view;
    uint32_t since; // The first tick that is the holder's own.
    bool public;    // Before it, they see what a spectator does; or else nothing.
};

static inline bool vantage_equal(struct vantage first, struct vantage second) {
    return first.view == second.view && first.since == second.since &&
           first.public == second.public;
}

// Each takes the tick of the views' latest frame.
const struct scene *vantage_now(struct vantage vantage, const struct views *views, uint32_t tick);
const struct scene *vantage_before(struct vantage vantage, const struct views *views,
                                   uint32_t tick);

// The cues of that frame, less what was sent to an earlier holder. It may use `scratch`.
struct span vantage_cues(struct vantage vantage, const struct views *views, uint32_t tick,
                         struct buffer *scratch);
