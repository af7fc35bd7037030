#include "navigation/course.h"

#include <math.h>

#include "navigation/route.h"

_Static_assert(sizeof(struct course) == sizeof(fray_course), "a course fills its words");

enum {
    FEW_LINKS = 4, // With fewer left, it plans further.
    GOOD_RUN = 12, // So many spots on, setbacks are forgotten.
};

static const double STUCK_DISTANCE = 20, STUCK_SECONDS = 0.6;
static const double MAX_APPROACH = 64, SAFE_DISTANCE = 8;
static const double USUAL_INTERVAL = 0.05, MAX_INTERVAL = 0.25;

static void store(float *axes, fray_vector vector) {
    axes[0] = (float)vector.x;
    axes[1] = (float)vector.y;
    axes[2] = (float)vector.z;
}

// Its bytes may come from a savegame.
static bool is_sound(const struct course *course, const struct mesh *mesh) {
    bool sound = course->stage <= STAGE_DETOUR && course->count <= COURSE_LINKS &&
                 course->next <= course->count && course->spot < mesh_spot_end(mesh) &&
                 course->goal_spot < mesh_spot_end(mesh) && course->seconds >= 0 &&
                 course->approach >= 0 && course->patience <= COURSE_MAX_PATIENCE &&
                 fabsf(course->detour[0]) <= 1 && fabsf(course->detour[1]) <= 1 &&
                 (course->stage != STAGE_LEAPING || course->next < course->count);
    for (uint32_t i = 0; sound && i < course->count; i++) {
        sound = course->links[i] > 0 && course->links[i] < mesh_link_end(mesh);
    }
    return sound;
}

void helm_take(struct helm *helm, const fray_course *kept) {
    struct course *course = &helm->course;
    if (kept) {
        memcpy(course, kept, sizeof *course);
    }
    double interval = helm_seconds_since(helm, course->tick);
    bool goes_on = kept && course->print == helm->graph->print && interval <= MAX_INTERVAL &&
                   is_sound(course, &helm->graph->fine);
    helm->moment.interval = goes_on && interval > 0 ? interval : USUAL_INTERVAL;
    if (!goes_on) {
        *course = (struct course){.print = helm->graph->print};
        helm_begin(helm, STAGE_LOST);
        helm_mark(helm);
    }
}

void helm_keep(struct helm *helm, fray_course *kept) {
    struct course *course = &helm->course;
    course->tick = helm->tick;
    course->jumped = helm->steering.jump;
    course->aloft = helm_is_borne(helm) ? 0 : (uint16_t)(course->aloft + 1);
    store(course->origin, helm->moment.body.origin);
    if (kept) {
        memcpy(kept, course, sizeof *course);
    }
}

void helm_begin(struct helm *helm, enum stage stage) {
    helm->course.stage = (uint8_t)stage;
    helm->course.stage_tick = helm->tick;
    helm->course.flown = false;
}

void helm_mark(struct helm *helm) {
    store(helm->course.mark, helm->moment.body.origin);
    helm->course.mark_tick = helm->tick;
}

bool helm_has_stalled(struct helm *helm) {
    fray_vector mark = vector_of_floats(helm->course.mark);
    if (!(fray_length(fray_subtract(helm->moment.body.origin, mark)) < STUCK_DISTANCE)) {
        helm_mark(helm);
    }
    return helm_seconds_since(helm, helm->course.mark_tick) > STUCK_SECONDS;
}

static double goal_drift(const struct helm *helm) {
    return fray_length(fray_subtract(helm->goal, vector_of_floats(helm->course.goal)));
}

// A goal may be over a drop, or beside a pad.
static double approach_of(struct helm *helm, uint32_t spot) {
    const struct spot *found = mesh_spot(&helm->graph->fine, spot);
    fray_vector origin = vector_of_floats(found->origin);
    if (spot_is_open(found) || found->flags & SPOT_WET) {
        return MAX_APPROACH;
    }
    struct stroll stroll = terrain_stroll(helm->terrain, origin, helm->goal, 0);
    double distance = flat_distance(origin, stroll.origin);
    if (stroll.end == STROLL_WALL) {
        return MAX_APPROACH;
    }
    bool is_firm = stroll.end == STROLL_ARRIVED && terrain_is_firm(helm->terrain, stroll.origin);
    return is_firm ? distance : greater(distance - SAFE_DISTANCE, 0);
}

static void locate_goal(struct helm *helm) {
    struct course *course = &helm->course;
    uint32_t found = graph_spot_at(helm->graph, helm->terrain, helm->goal);
    store(course->goal, helm->goal);
    course->goal_spot = found ? found : graph_spot_near(helm->graph, helm->terrain, helm->goal);
    course->approach = found ? (float)approach_of(helm, found) : 0;
}

void helm_plan(struct helm *helm, uint32_t from) {
    struct course *course = &helm->course;
    if (!course->goal_spot || !(goal_drift(helm) < 1)) {
        locate_goal(helm);
    }
    struct leg leg = {.seconds = FRAY_UNREACHABLE};
    if (from && course->goal_spot) {
        leg = route_leg(helm->graph, helm->terrain, from, course->goal_spot, course->shunned,
                        course->links, COURSE_LINKS);
    }
    course->spot = from;
    course->next = 0;
    course->count = (uint8_t)leg.count;
    course->is_last = leg.is_last;
    course->seconds = (float)leg.seconds;
}

bool helm_goal_has_moved(const struct helm *helm) {
    const struct course *course = &helm->course;
    return !(goal_drift(helm) < (course->is_last ? 8 + 8 * (course->count - course->next) : 160));
}

void helm_advance(struct helm *helm) {
    struct course *course = &helm->course;
    const struct link *link = helm_next_link(helm);
    course->spot = link->to;
    course->travel = link->travel;
    course->seconds = fmaxf(course->seconds - (float)link->cost / 1000, 0);
    course->next++;
    if (++course->passed == GOOD_RUN) {
        course->setbacks = 0;
    } else if (course->passed == 4 * GOOD_RUN) {
        course->shunned = 0;
    }
    helm_begin(helm, STAGE_FOLLOWING);
    if (!course->is_last && course->count - course->next < FEW_LINKS) {
        helm_plan(helm, course->spot);
    }
}

struct leap helm_leap(const struct helm *helm) {
    const struct link *link = helm_next_link(helm);
    const struct spot *from = mesh_spot(&helm->graph->fine, helm->course.spot);
    const struct spot *to = mesh_spot(&helm->graph->fine, link->to);
    const struct feature *source = graph_feature(helm->graph, helm->terrain, helm->course.spot);
    struct leap leap = {
        .travel = link->travel,
        .from = vector_of_floats(from->origin),
        .to = vector_of_floats(to->origin),
        .detail = link->detail,
        .source = link->travel >= FRAY_TRAVEL_LIFT ? source : NULL,
        .gate = to->flags & SPOT_GATE ? graph_feature(helm->graph, helm->terrain, link->to) : NULL,
        .from_water = from->flags & SPOT_WET,
        .into_water = to->flags & SPOT_WET,
    };
    leap.from = leap.source && leap.travel == FRAY_TRAVEL_TELEPORTER ? source->end : leap.from;
    return leap;
}
