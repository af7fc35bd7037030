#include "server/audience.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    NO_PROJECTOR = AUDIENCE_MAX_PROJECTORS, // In place of a slot.
    HELPING_SIZE = 16 << 10,                // What one viewer is sent before the next has its turn.
};

// What the viewers ask of one projector.
struct demand {
    bool used;       // Some viewer will go on from it.
    bool pressing;   // One of them has room now,
    uint32_t wanted; // and this is the earliest event that those wait for.
};

struct audience *audience_of(struct reel *reel, struct vantage vantage, struct error *error) {
    struct audience *audience;
    LIST_FOREACH(audience, &reel->audiences, in_reel) {
        if (vantage_equal(audience->vantage, vantage)) {
            return audience;
        }
    }
    if (reel->feeds->audience_count == AUDIENCE_MAX_COUNT) {
        error_set(error, ERROR_BUSY,
                  "%d views of matches are being watched, which is the limit; try again soon",
                  AUDIENCE_MAX_COUNT);
        return NULL;
    }
    audience = memory_zeroed(sizeof *audience);
    audience->reel = reel_retain(reel);
    audience->vantage = vantage;
    LIST_INSERT_HEAD(&reel->audiences, audience, in_reel);
    LIST_INSERT_HEAD(&reel->feeds->audiences, audience, in_feeds);
    reel->feeds->audience_count++;
    feeds_schedule(reel->feeds, audience);
    return audience;
}

void audience_close(struct audience *audience) {
    struct feeds *feeds = audience->reel->feeds;
    while (!LIST_EMPTY(&audience->viewers)) {
        viewer_cut_off(LIST_FIRST(&audience->viewers));
    }
    for (int slot = 0; slot < AUDIENCE_MAX_PROJECTORS; slot++) {
        projector_close(audience->projectors[slot]);
    }
    if (audience->due) {
        TAILQ_REMOVE(&feeds->due, audience, in_due);
    }
    LIST_REMOVE(audience, in_reel);
    LIST_REMOVE(audience, in_feeds);
    feeds->audience_count--;
    reel_release(audience->reel);
    free(audience);
}

static int find_slot(const struct audience *audience, uint32_t index) {
    struct projector *const *projectors = audience->projectors;
    int best = NO_PROJECTOR;
    for (int slot = 0; slot < AUDIENCE_MAX_PROJECTORS; slot++) {
        if (projectors[slot] && projectors[slot]->first <= index &&
            (best == NO_PROJECTOR || projectors[slot]->end > projectors[best]->end)) {
            best = slot;
        }
    }
    return best;
}

static void gather_demands(const struct audience *audience, struct demand *demands) {
    struct viewer *viewer;
    LIST_FOREACH(viewer, &audience->viewers, in_audience) {
        struct demand *demand = &demands[find_slot(audience, viewer->next)];
        demand->used = true;
        if ((!demand->pressing || viewer->next < demand->wanted) && viewer_has_room(viewer)) {
            demand->pressing = true;
            demand->wanted = viewer->next;
        }
    }
}

// An empty slot; or else, of those whose viewers are all stalled, the one that is quickest to make
// again. If there is none, the others are making headway, and one will come free.
static int choose_spare_slot(const struct audience *audience, const struct demand *demands) {
    struct projector *const *projectors = audience->projectors;
    int best = NO_PROJECTOR;
    for (int slot = 0; slot < AUDIENCE_MAX_PROJECTORS; slot++) {
        if (!projectors[slot]) {
            return slot;
        }
        if (!demands[slot].pressing &&
            (best == NO_PROJECTOR || projectors[slot]->end < projectors[best]->end)) {
            best = slot;
        }
    }
    return best;
}

static void arrange_projectors(struct audience *audience, struct demand *demands) {
    for (int slot = 0; slot < AUDIENCE_MAX_PROJECTORS; slot++) {
        if (!demands[slot].used) {
            projector_close(audience->projectors[slot]);
            audience->projectors[slot] = NULL;
        }
    }
    int slot = demands[NO_PROJECTOR].pressing ? choose_spare_slot(audience, demands) : NO_PROJECTOR;
    if (slot != NO_PROJECTOR) {
        projector_close(audience->projectors[slot]);
        audience->projectors[slot] = projector_open(audience->reel, audience->vantage);
        demands[slot] = demands[NO_PROJECTOR];
    }
}

// A projector waits until all who have room have had its window.
static bool advance_projector(struct audience *audience, int slot, const struct demand *demand) {
    struct projector *projector = audience->projectors[slot];
    if (!demand->pressing || demand->wanted < projector->end ||
        !projector_advance(projector, demand->wanted)) {
        return false;
    }
    if (projector->failure.code != ERROR_NONE) {
        server_log(audience->reel->feeds->server, "cannot stream match number %lld: %s",
                   (long long)audience->reel->number, projector->failure.message);
    }
    return true;
}

static void join_at_latest(struct viewer *viewer, struct projector *projector) {
    uint32_t count = projector_frame_count(projector);
    if (count > 0) {
        viewer_send(viewer, count - 1, projector_whole(projector));
    } else if (projector->finished) {
        viewer->next = 0;
    }
}

// The viewer may be gone afterwards. Returns whether it moved on.
static bool serve_viewer(struct viewer *viewer, struct projector *projector) {
    uint32_t before = viewer->next;
    if (viewer->next == INDEX_LATEST && projector_is_current(projector) &&
        viewer_has_room(viewer)) {
        join_at_latest(viewer, projector);
    }
    for (size_t sent = 0;
         viewer->next < projector->end && sent < HELPING_SIZE && viewer_has_room(viewer);) {
        struct span event = projector_event(projector, viewer->next);
        viewer_send(viewer, viewer->next, event);
        sent += event.size;
    }
    bool moved = viewer->next != before;
    if (viewer->next >= projector->end && projector->failure.code != ERROR_NONE) {
        viewer_cut_off(viewer);
    } else if (viewer->next >= projector->end && viewer->next != INDEX_LATEST &&
               projector->finished) {
        viewer_end(viewer);
    }
    return moved;
}

static bool run_projectors(struct audience *audience) {
    struct demand demands[AUDIENCE_MAX_PROJECTORS + 1] = {0};
    gather_demands(audience, demands);
    arrange_projectors(audience, demands);
    bool moved = false;
    for (int slot = 0; slot < AUDIENCE_MAX_PROJECTORS; slot++) {
        moved |= advance_projector(audience, slot, &demands[slot]);
    }
    return moved;
}

bool audience_serve(struct audience *audience) {
    bool moved = audience->vantage.view != VIEW_NONE && run_projectors(audience);
    for (struct viewer *viewer = LIST_FIRST(&audience->viewers), *next; viewer; viewer = next) {
        next = LIST_NEXT(viewer, in_audience);
        viewer_tell_of_room(viewer);
        int slot = find_slot(audience, viewer->next);
        if (slot != NO_PROJECTOR) {
            moved |= serve_viewer(viewer, audience->projectors[slot]);
        } else if (audience->vantage.view == VIEW_NONE && audience->reel->ended) {
            viewer_end(viewer);
        }
    }
    return moved;
}

// The room hears that a seat was left before it gets any later frame, so none has been encoded.
static void learn_since(struct audience *audience, const struct stored_match *match) {
    audience->vantage.since = match->seats[audience->vantage.view].since;
    for (int slot = 0; slot < AUDIENCE_MAX_PROJECTORS; slot++) {
        if (audience->projectors[slot]) {
            audience->projectors[slot]->vantage = audience->vantage;
        }
    }
}

void audience_announce(struct audience *audience, const struct stored_match *match) {
    if (audience->vantage.since == SEAT_SINCE_UNKNOWN) {
        learn_since(audience, match);
    }
    for (struct viewer *viewer = LIST_FIRST(&audience->viewers), *next; viewer; viewer = next) {
        next = LIST_NEXT(viewer, in_audience);
        viewer->knows_room = false;
        viewer_tell_of_room(viewer);
        if (!viewer_is_welcome(viewer, match)) {
            viewer_end(viewer);
        }
    }
}
