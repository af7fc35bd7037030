// Every view of a match, at this tick and at the one before. A seat that sees just what a spectator
// sees has no scene of its own.
#pragma once

#include "match/match.h"

struct view_set {
    struct scene scenes[FRAY_MAX_SEATS + 1]; // By seat; 0 is the spectator's.
    uint64_t own;                            // The seats whose scenes are in use, as seat_bit.
};

// Zeroed views are empty.
struct views {
    struct view_set sets[2];
    int newest;
    struct buffer cues;    // Of this tick, for every view.
    struct buffer lasting; // Those that last, of all the ticks so far.
};

void views_free(struct views *views);

// Makes this tick the one before, and returns the set that is to be filled for the new one. That
// has no cues yet.
struct view_set *views_advance(struct views *views);

void views_add_cues(struct views *views, struct span cues);

// Advances, and renders every view. A vacant seat sees what a spectator does.
bool views_render(struct views *views, struct match *match);

const struct scene *views_now(const struct views *views, int seat);
const struct scene *views_before(const struct views *views, int seat);

static inline uint64_t views_own(const struct views *views) {
    return views->sets[views->newest].own;
}

// The first seat, from 0, whose present views differ; or -1.
int views_compare(const struct views *first, const struct views *second, int seat_count);
