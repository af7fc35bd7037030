// Every view of a match, at this tick and at the one before. A seat that sees just what a spectator
// sees has no scene of its own.
#pragma once

#include "match/match.h"

struct view_set {
    struct scene scenes[FRAY_MAX_SEATS + 1]; // By seat; 0 is the spectator's.
    uint64_t own;                            // The seats whose scenes are in use, as seat_bit.
};

const struct scene *view_set_scene(const struct view_set *set, int seat);
void view_set_copy(struct view_set *to, const struct view_set *from);
void view_set_free(struct view_set *set);

// Zeroed views are empty.
struct views {
    struct view_set sets[2];
    int newest;
    struct buffer changes; // The spectator's in this tick, if a recorder has encoded them.
    struct buffer cues;    // Of this tick, for every view.
    struct buffer lasting; // Those that last, of all the ticks so far.
};

void views_free(struct views *views);

// Makes this tick the one before, and returns the set that is to be filled for the new one. That
// has no cues yet.
struct view_set *views_advance(struct views *views);

void views_add_cues(struct views *views, struct span cues);

// Advances, and renders every view. A vacant seat sees what a spectator does, or in a discreet
// match only the empty stage.
bool views_render(struct views *views, struct match *match);

static inline const struct view_set *views_newest(const struct views *views) {
    return &views->sets[views->newest];
}

static inline const struct view_set *views_previous(const struct views *views) {
    return &views->sets[!views->newest];
}

static inline const struct scene *views_now(const struct views *views, int seat) {
    return view_set_scene(views_newest(views), seat);
}

static inline const struct scene *views_before(const struct views *views, int seat) {
    return view_set_scene(views_previous(views), seat);
}

static inline uint64_t views_own(const struct views *views) {
    return views_newest(views)->own;
}

// The first seat, from 0, whose present views differ as a replay has them; or -1. The ignored are
// as seat_bit.
int views_compare(const struct views *first, const struct views *second, int seat_count,
                  uint64_t ignored);
