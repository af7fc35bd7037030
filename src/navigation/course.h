// A course: what steering remembers of a traveller, and its plan of the links ahead.
#pragma once

#include "navigation/graph.h"
#include "navigation/pilot.h"

enum {
    COURSE_LINKS = 24,
    COURSE_MAX_PATIENCE = 8, // In seconds.
};

enum stage {
    STAGE_LOST,      // It has no plan.
    STAGE_FOLLOWING, // It makes for `spot`.
    STAGE_LEAPING,   // It is on the next link, from `spot`.
    STAGE_FALLING,   // It is in the air by no plan, and hopes to come down on `spot`.
    STAGE_WAITING,   // It stands clear of a lift that is away, at `spot`.
    STAGE_DETOUR,    // It is stuck, and tries another direction for a moment.
};

// The inside of a fray_course. It has no padding. Ticks are those at which something began.
struct course {
    uint32_t print; // Of the graph that its numbers refer to.
    uint32_t tick;
    float origin[3]; // At that tick.
    float goal[3];   // When the plan was made.
    float mark[3];   // Where it last got anywhere.
    uint32_t mark_tick;
    uint32_t stage_tick; // Or when it last passed a spot.
    uint32_t spot, goal_spot;
    uint32_t shunned; // The link that has last failed.
    float seconds;    // From `spot` to the goal.
    float detour[2];
    uint8_t stage;
    uint8_t next, count; // Of the links.
    uint8_t setbacks;    // Since it last got on well.
    uint8_t travel;      // To `spot`.
    uint8_t is_last;     // The links end at the goal's spot.
    uint8_t flown;
    uint8_t jumped;  // At the last decision.
    float approach;  // How far it may go from the goal's spot towards the goal.
    uint16_t passed; // Spots, since the last setback.
    uint16_t aloft;  // For how many decisions it has been off the ground.
    float patience;  // How long it waits.
    uint32_t links[COURSE_LINKS];
};

// One decision.
struct helm {
    struct graph *graph;
    struct terrain *terrain;
    struct course course;
    struct moment moment;
    fray_vector goal;
    uint32_t tick;
    fray_steering steering;
};

static inline double helm_seconds_since(const struct helm *helm, uint32_t tick) {
    return (double)(helm->tick - tick) / helm->terrain->rules.tick_rate;
}

static inline bool helm_swims(const struct helm *helm) {
    return helm->moment.body.water_level >= FRAY_WATER_LEVEL_WAIST;
}

static inline bool helm_is_borne(const struct helm *helm) {
    return helm->moment.body.grounded || helm_swims(helm);
}

// From the body to a spot.
static inline fray_vector helm_way_to(const struct helm *helm, uint32_t spot) {
    return fray_subtract(mesh_origin(&helm->graph->fine, spot), helm->moment.body.origin);
}

// The link that leads on from `spot`, or NULL at the end of the plan.
static inline const struct link *helm_next_link(const struct helm *helm) {
    const struct course *course = &helm->course;
    return course->next < course->count ? mesh_link(&helm->graph->fine, course->links[course->next])
                                        : NULL;
}

// Takes up a course from outside, or starts one anew if it is of no use here; and puts it back.
void helm_take(struct helm *helm, const fray_course *kept);
void helm_keep(struct helm *helm, fray_course *kept);

void helm_begin(struct helm *helm, enum stage stage);

// Notes that it is getting on; and says whether it has not for a while.
void helm_mark(struct helm *helm);
bool helm_has_stalled(struct helm *helm);

// Plans the way on from a spot. With no way, there are no links.
void helm_plan(struct helm *helm, uint32_t from);

// Whether the goal has moved too far for the plan.
bool helm_goal_has_moved(const struct helm *helm);

// Makes the end of the next link its `spot`.
void helm_advance(struct helm *helm);

// The next link, for the pilot.
struct leap helm_leap(const struct helm *helm);

// Begins a detour; or the wait for the lift that a spot is on.
void helm_suffer_setback(struct helm *helm);
void helm_await_lift(struct helm *helm, uint32_t spot);

// Makes for a place, on foot or in water.
void helm_move_to(struct helm *helm, fray_vector place, double speed);

// The stage of following. Like each, it either decides and returns true, or changes the stage.
bool helm_follow(struct helm *helm);

// As fray_steer.
fray_steering steer(struct graph *graph, struct terrain *terrain, fray_course *kept, uint32_t tick,
                    const fray_body *body, fray_vector goal);
