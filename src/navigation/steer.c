// Steering: each stage of a course, and what leads from one to another.
#include "navigation/course.h"

#include <math.h>

#include "base/hash.h"
#include "fray/math.h"
#include "navigation/footing.h"

enum {
    LOOKAHEAD = 3, // In spots, where they are open.
    MAX_SETBACKS = 8,
    MAX_CHANGES = 6, // Of stage, in one decision.
};

static const double DEGREES_IN_RADIAN = 57.29577951308232;
static const double OPEN_RADIUS = 32, TIGHT_RADIUS = 12, LEAP_RADIUS = 10, GOAL_RADIUS = 12;
static const double OPEN_STEP = 28;
static const double STRAY_DISTANCE = 112, STRAY_HEIGHT = 64;
static const double STUCK_DISTANCE = 20, STUCK_SECONDS = 0.6, SPOT_SECONDS = 2.5;
static const double DETOUR_SECONDS = 0.2, DETOUR_LENGTH = 64;
static const double CORNER_SPEED = 170, LEAP_DRIFT = 70;

static bool swims(const struct helm *helm) {
    return helm->moment.body.water_level >= FRAY_WATER_LEVEL_WAIST;
}

static bool is_borne(const struct helm *helm) {
    return helm->moment.body.grounded || swims(helm);
}

// From the body to a spot.
static fray_vector way_to(const struct helm *helm, uint32_t spot) {
    return fray_subtract(mesh_origin(&helm->graph->fine, spot), helm->moment.body.origin);
}

static void suffer_setback(struct helm *helm) {
    struct course *course = &helm->course;
    course->setbacks = (uint8_t)lesser(course->setbacks + 1, MAX_SETBACKS);
    course->passed = 0;
    uint64_t bits = hash_more(helm->tick, course->origin, sizeof course->origin);
    fray_vector way = {0};
    for (int i = 0; i < 4; i++, bits >>= 8) {
        fray_vector tried =
            fray_axes_of((fray_vector){0, (double)(bits % 256) * 1.40625, 0}).forward;
        if (course->setbacks == MAX_SETBACKS ||
            footing_is_safe(helm->graph, helm->terrain, helm->moment.body.origin,
                            fray_times(tried, DETOUR_LENGTH))) {
            way = tried;
            break;
        }
    }
    course->detour[0] = (float)way.x;
    course->detour[1] = (float)way.y;
    helm_begin(helm, STAGE_DETOUR);
}

// Each stage either decides and returns true, or changes the stage.

static bool take_detour(struct helm *helm) {
    struct course *course = &helm->course;
    fray_vector way = {course->detour[0], course->detour[1], 0};
    double seconds = helm_seconds_since(helm, course->stage_tick);
    bool is_desperate = course->setbacks == MAX_SETBACKS && !course->count;
    if (seconds > DETOUR_SECONDS * course->setbacks ||
        !(is_desperate || footing_is_safe(helm->graph, helm->terrain, helm->moment.body.origin,
                                          fray_times(way, DETOUR_LENGTH)))) {
        helm_begin(helm, STAGE_LOST);
        helm_mark(helm);
        return false;
    }
    helm->steering.direction = pilot_push(helm->terrain, &helm->moment, fray_times(way, 240));
    helm->steering.jump = course->setbacks % 2 == 0 && (seconds == 0 || swims(helm));
    helm->steering.crouch = course->setbacks % 4 == 3;
    return true;
}

static bool find_way(struct helm *helm) {
    struct course *course = &helm->course;
    const fray_body *body = &helm->moment.body;
    uint32_t gate = body->grounded ? 0 : footing_launcher(helm->graph, helm->terrain, body);
    if (gate) {
        helm_plan(helm, gate);
    }
    if (gate && course->count) {
        helm_begin(helm, STAGE_LEAPING);
    } else if (is_borne(helm)) {
        helm_plan(helm, (swims(helm) ? graph_spot_near
                                     : graph_spot_afoot)(helm->graph, helm->terrain, body->origin));
        helm_begin(helm, STAGE_FOLLOWING);
        course->travel = FRAY_TRAVEL_WALK;
    } else {
        helm_plan(helm, footing_landing(helm->graph, helm->terrain, body));
        helm_begin(helm, STAGE_FALLING);
    }
    return false;
}

static bool fall(struct helm *helm) {
    struct course *course = &helm->course;
    if (is_borne(helm) || helm_seconds_since(helm, course->stage_tick) > 0.4) {
        helm_begin(helm, STAGE_LOST);
        return false;
    }
    if (course->spot) {
        struct leap leap = {FRAY_TRAVEL_DROP, .to = mesh_origin(&helm->graph->fine, course->spot)};
        pilot_leap(helm->terrain, &leap, &helm->moment, &helm->steering);
        helm->steering.waypoint = leap.to;
    }
    helm->steering.committed = true;
    return true;
}

static bool has_stalled(struct helm *helm) {
    fray_vector mark = vector_of_floats(helm->course.mark);
    if (!(fray_length(fray_subtract(helm->moment.body.origin, mark)) < STUCK_DISTANCE)) {
        helm_mark(helm);
    }
    return helm_seconds_since(helm, helm->course.mark_tick) > STUCK_SECONDS;
}

static bool leap_on(struct helm *helm) {
    struct course *course = &helm->course;
    struct leap leap = helm_leap(helm);
    helm->moment.elapsed = helm_seconds_since(helm, course->stage_tick);
    helm->moment.flown = course->flown;
    fray_steering steering = {.committed = true, .waypoint = leap.to};
    enum leap_state state = pilot_leap(helm->terrain, &leap, &helm->moment, &steering);
    course->flown = helm->moment.flown;
    double allowed = helm_next_link(helm)->cost / 1000.0 * 1.5 + 0.7;
    if (leap.travel == FRAY_TRAVEL_LIFT || !helm->moment.body.grounded) {
        helm_mark(helm);
    }
    if (state == LEAP_GOING && helm->moment.elapsed < allowed && !has_stalled(helm)) {
        helm->steering = steering;
        return true;
    }
    if (state == LEAP_ENDED) {
        helm_advance(helm);
        if (leap.gate) {
            helm_begin(helm, helm_next_link(helm) ? STAGE_LEAPING : STAGE_LOST);
        }
        return false;
    }
    course->shunned = course->links[course->next];
    helm_begin(helm, STAGE_LOST);
    if (is_borne(helm)) {
        course->setbacks = leap.travel == FRAY_TRAVEL_LIFT ? MAX_SETBACKS - 2 : course->setbacks;
        suffer_setback(helm);
    }
    return false;
}

// Whether the body may go on from its spot along a plain link.
static bool has_passed(const struct helm *helm, const struct link *link) {
    const struct mesh *mesh = &helm->graph->fine;
    const struct spot *spot = mesh_spot(mesh, helm->course.spot);
    fray_vector way = way_to(helm, helm->course.spot);
    fray_vector onward = fray_unit(fray_subtract(way_to(helm, link->to), way));
    double distance = fray_length(vector_flat(way));
    if (fabs(way.z) > (swims(helm) ? 20 : 48) || way.z > STRIDE_STEP_HEIGHT + distance) {
        return false;
    }
    double along = -fray_dot(vector_flat(way), onward);
    double aside = sqrt(greater(distance * distance - along * along, 0));
    return distance < (spot_is_open(spot) ? OPEN_RADIUS : TIGHT_RADIUS) ||
           (along > 0 && aside < (spot_is_open(spot) ? OPEN_RADIUS : 18));
}

// A leap was proved from its spot, both at rest and at a run along it.
static bool is_ready(const struct helm *helm, const struct link *link) {
    const fray_body *body = &helm->moment.body;
    fray_vector way = way_to(helm, helm->course.spot);
    fray_vector ahead = flat_direction(way, way_to(helm, link->to));
    fray_vector left = {-ahead.y, ahead.x, 0};
    double distance = fray_length(vector_flat(way));
    if (!is_borne(helm) || fabs(way.z) > 24) {
        return false;
    }
    if (link->travel == FRAY_TRAVEL_LIFT || swims(helm)) {
        return distance < 2 * LEAP_RADIUS;
    }
    return fabs(fray_dot(way, left)) < LEAP_RADIUS && fabs(fray_dot(way, ahead)) < 14 &&
           fabs(fray_dot(body->velocity, left)) < LEAP_DRIFT &&
           fray_dot(body->velocity, ahead) > -LEAP_DRIFT;
}

static bool is_open_to(const struct helm *helm, uint32_t spot) {
    fray_vector way = way_to(helm, spot);
    int steps = (int)(lesser(fray_length(way), 256) / OPEN_STEP) + 1;
    for (int i = 1; i < steps; i++) {
        fray_vector point = fray_along(helm->moment.body.origin, way, (double)i / steps);
        if (!graph_open_spot_at(helm->graph, point)) {
            return false;
        }
    }
    return true;
}

// The place to run at: the spot, or one further on if there is room to cut across.
static fray_vector look_ahead(const struct helm *helm) {
    const struct mesh *mesh = &helm->graph->fine;
    const struct course *course = &helm->course;
    uint32_t spot = course->spot;
    for (uint32_t i = course->next; i < course->count && i < course->next + LOOKAHEAD + 0U; i++) {
        const struct link *link = mesh_link(mesh, course->links[i]);
        if (!spot_is_open(mesh_spot(mesh, spot)) || !link_is_plain(link) ||
            !spot_is_open(mesh_spot(mesh, link->to)) || swims(helm)) {
            break;
        }
        spot = link->to;
    }
    return mesh_origin(mesh, spot == course->spot || is_open_to(helm, spot) ? spot : course->spot);
}

// It slows for a leap that it is not lined up with, and for a corner beside a drop.
static double speed_for(const struct helm *helm, const struct link *link) {
    const struct spot *spot = mesh_spot(&helm->graph->fine, helm->course.spot);
    fray_vector way = vector_flat(way_to(helm, helm->course.spot));
    double straightness = fray_dot(fray_unit(way), flat_direction(way, way_to(helm, link->to)));
    double top = terrain_speed(helm->terrain);
    if (!link_is_plain(link)) {
        return straightness > 0.98 ? top : clamped(fray_length(way) * 7, 90, top);
    }
    return spot->flags & SPOT_BRINK && straightness < 0.8 ? lesser(CORNER_SPEED, top) : top;
}

static void move_to(struct helm *helm, fray_vector place, double speed) {
    fray_vector way = flat_direction(helm->moment.body.origin, place);
    helm->steering.waypoint = place;
    if (swims(helm)) {
        pilot_swim(&helm->moment, place, &helm->steering);
    } else {
        helm->steering.direction = pilot_push(helm->terrain, &helm->moment, fray_times(way, speed));
    }
}

// The last steps, from the goal's spot; or with no way to the goal, to the nearest spot.
static void finish(struct helm *helm) {
    struct course *course = &helm->course;
    const fray_body *body = &helm->moment.body;
    bool is_direct = course->is_last && course->goal_is_firm;
    fray_vector place = is_direct ? helm->goal : mesh_origin(&helm->graph->fine, course->spot);
    fray_vector way = fray_subtract(place, body->origin);
    double distance = fray_length(vector_flat(way));
    bool is_near = distance < GOAL_RADIUS && (fabs(way.z) < 24 || !swims(helm));
    bool is_blocked = distance < 3 * GOAL_RADIUS &&
                      helm_seconds_since(helm, course->mark_tick) > STUCK_SECONDS / 2;
    move_to(helm, place, is_near ? 0 : clamped(distance * 9, 110, terrain_speed(helm->terrain)));
    helm->steering.jump |= is_direct && way.z > 40 && distance < 32 && !course->jumped;
    helm->steering.arrived = course->is_last && (is_near || is_blocked);
    course->stage_tick = is_near ? helm->tick : course->stage_tick;
    if (is_near) {
        helm_mark(helm);
    }
}

static bool has_strayed(const struct helm *helm) {
    const struct course *course = &helm->course;
    fray_vector way = way_to(helm, course->spot);
    if (!is_borne(helm)) {
        return way.z > 24 || way.z < -STRAY_HEIGHT - 16 || helm->moment.body.velocity.z > 300 ||
               fray_length(vector_flat(way)) > STRAY_DISTANCE;
    }
    // One that starts off the graph is far from its spot at first.
    double allowed = STRAY_DISTANCE;
    return (fray_length(vector_flat(way)) > allowed ||
            (fabs(way.z) > STRAY_HEIGHT && !swims(helm))) &&
           (course->next > 0 || helm_seconds_since(helm, course->stage_tick) > 0.5);
}

static bool is_stuck(struct helm *helm) {
    double allowed = SPOT_SECONDS * (swims(helm) ? 3 : 1);
    return has_stalled(helm) || helm_seconds_since(helm, helm->course.stage_tick) > allowed;
}

static bool follow(struct helm *helm) {
    struct course *course = &helm->course;
    if (is_stuck(helm) || !course->spot) {
        suffer_setback(helm);
        return false;
    }
    if (has_strayed(helm)) {
        helm_begin(helm, STAGE_LOST);
        return false;
    }
    if (helm_goal_has_moved(helm)) {
        helm_plan(helm, course->spot);
    }
    const struct link *link = helm_next_link(helm);
    for (int i = 0; i < COURSE_LINKS && link && link_is_plain(link) && has_passed(helm, link);
         i++) {
        helm_advance(helm);
        link = helm_next_link(helm);
    }
    if (link && !link_is_plain(link) && is_ready(helm, link)) {
        helm_begin(helm, STAGE_LEAPING);
        return false;
    }
    if (link) {
        move_to(helm, look_ahead(helm), speed_for(helm, link));
    } else {
        finish(helm);
    }
    helm->steering.crouch |= course->travel == FRAY_TRAVEL_CROUCH;
    helm->steering.committed = link && !link_is_plain(link);
    return true;
}

// A respawn, or a teleporter that it did not mean to take.
static bool has_warped(const struct helm *helm) {
    const struct course *course = &helm->course;
    const fray_body *body = &helm->moment.body;
    double moved = fray_length(fray_subtract(body->origin, vector_of_floats(course->origin)));
    if (moved < 128 + 2 * fray_length(body->velocity) * helm->moment.interval) {
        return false;
    }
    if (course->stage != STAGE_LEAPING) {
        return true;
    }
    struct leap leap = helm_leap(helm);
    return !leap.gate || !pilot_is_launched(helm->terrain, leap.gate, leap.to, body);
}

static void choose_view(struct helm *helm) {
    fray_steering *steering = &helm->steering;
    fray_vector way = fray_subtract(steering->waypoint, helm->moment.body.origin);
    way = steering->needs_view || flat_distance(way, (fray_vector){0}) < 1 ? steering->direction
                                                                           : way;
    steering->view.y = fray_atan2(way.y, way.x) * DEGREES_IN_RADIAN;
}

fray_steering steer(struct graph *graph, struct terrain *terrain, fray_course *kept, uint32_t tick,
                    const fray_body *body, fray_vector goal) {
    static bool (*const STAGES[])(struct helm *) = {
        [STAGE_LOST] = find_way, [STAGE_FOLLOWING] = follow,   [STAGE_LEAPING] = leap_on,
        [STAGE_FALLING] = fall,  [STAGE_DETOUR] = take_detour,
    };
    struct helm helm = {graph,        terrain,      .moment.body = *body,
                        .goal = goal, .tick = tick, .steering.waypoint = body->origin};
    helm_take(&helm, kept);
    if (has_warped(&helm)) {
        helm_begin(&helm, STAGE_LOST);
    }
    for (int i = 0; i < MAX_CHANGES && !STAGES[helm.course.stage](&helm); i++) {
    }
    // A jump needs the key to have been let go.
    helm.steering.jump &= !(helm.course.jumped && body->grounded && !swims(&helm));
    helm.steering.seconds = helm.course.seconds;
    choose_view(&helm);
    helm_keep(&helm, kept);
    return helm.steering;
}
