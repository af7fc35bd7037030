// Every view of a match, at this tick and at the one before. A seat that sees just what a spectator
// sees has no scene of its own.
//
// In a 3D level, a seat's view is mostly a part of the spectator's. It is then *layered*: the
// spectator's items that are not hidden from it, followed by those of its own scene. The two are
// put together only if somebody asks for that view.
#pragma once

#include "match/match.h"

struct view_set {
    struct scene scenes[FRAY_MAX_SEATS + 1]; // By seat; 0 is the spectator's.
    uint64_t own;                            // The seats whose scenes are in use, as seat_bit.
    uint64_t layered;                        // Those of them that lie over the spectator's.
    uint64_t onlookers;                      // Seats that were given the spectator's view instead.
    struct buffer hidden; // With layers, for each of the spectator's items: the seats without it.
    struct composites *composites;
};

// Once all the rest is filled in.
void view_set_layer(struct view_set *set, uint64_t layered);

// All that a seat sees.
const struct scene *view_set_scene(const struct view_set *set, int seat);

// The same, but only the top of a layered view.
static inline const struct scene *view_set_top(const struct view_set *set, int seat) {
    return &set->scenes[seat > 0 && set->own & seat_bit(seat) ? seat : 0];
}

// The layered seats from which one of the spectator's items is hidden.
static inline uint64_t view_set_hidden(const struct view_set *set, uint32_t place) {
    return set->layered ? BUFFER_ITEMS(&set->hidden, uint64_t)[place] & set->layered : 0;
}

void view_set_copy(struct view_set *to, const struct view_set *from);
void view_set_free(struct view_set *set);

// Zeroed views are empty.
struct views {
    struct view_set sets[2];
    int newest;
    bool still;            // This tick was not drawn, and has the scenes of the one before.
    struct buffer changes; // The spectator's in this tick, if a recorder has encoded them.
    struct buffer cues;    // Of this tick, for every view.
    struct buffer lasting; // Those that last, of all the ticks so far.
};

void views_free(struct views *views);

// Makes this tick the one before, and returns the set that is to be filled for the new one. That
// has no cues yet.
struct view_set *views_advance(struct views *views);

// The same for a tick that is not drawn.
void views_stand_still(struct views *views);

void views_add_cues(struct views *views, struct span cues);

// Advances, and renders every view. A vacant seat sees what a spectator does, or in a discreet
// match only the empty stage. Where views are layered, so do the `onlookers`, as seat_bit.
bool views_render(struct views *views, struct match *match, uint64_t onlookers);

// Whether its entities are in a 3D level.
bool views_are_spatial(const struct match *match);

// Whether one of so many scenes a second falls on this tick.
static inline bool views_are_due(uint64_t tick, int rate, int tick_rate) {
    return tick * (uint64_t)rate % (uint64_t)tick_rate < (uint64_t)rate;
}

static inline const struct view_set *views_newest(const struct views *views) {
    return &views->sets[views->newest];
}

static inline const struct view_set *views_previous(const struct views *views) {
    return &views->sets[views->still ? views->newest : !views->newest];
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
