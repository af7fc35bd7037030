// Steering: each stage of a course, and what leads from one to another.
#include "navigation/course.h"

#include <math.h>

#include "base/hash.h"
#include "navigation/footing.h"

enum {
    MAX_SETBACKS = 8,
    DETOUR_TRIES = 8,
    MAX_CHANGES = 6, // Of stage, in one decision.
};

static const double LIFT_REST_SECONDS = 3;
static const double DETOUR_SECONDS = 0.2, DETOUR_LENGTH = 64;
static const double DRIFT_SPEED = 60;
static const double STEP_DOWN_SECONDS = 0.22;

// Chance, with no stream to draw on.
static uint64_t luck_of(const struct helm *helm) {
    return hash_more(helm->tick, helm->course.origin, sizeof helm->course.origin);
}

// With no ground, or nothing else left to try, any way will do.
static bool may_try(struct helm *helm, fray_vector way) {
    const struct course *course = &helm->course;
    bool is_marooned = course->count == 0 || helm_way_to(helm, course->spot).z < -DETOUR_LENGTH;
    return (course->setbacks >= MAX_SETBACKS && is_marooned) || !helm_is_borne(helm) ||
           footing_is_safe(helm->graph, helm->terrain, helm->moment.body.origin,
                           fray_times(way, DETOUR_LENGTH));
}

void helm_suffer_setback(struct helm *helm) {
    struct course *course = &helm->course;
    course->setbacks = (uint8_t)lesser(course->setbacks + 1, MAX_SETBACKS);
    course->passed = 0;
    uint64_t bits = luck_of(helm);
    fray_vector way = {0};
    for (int i = 0; i < DETOUR_TRIES; i++, bits >>= 8) {
        fray_vector tried =
            fray_axes_of((fray_vector){0, (double)(bits % 256) * 360 / 256, 0}).forward;
        fray_vector start = raised(helm->moment.body.origin, 1);
        struct trace room =
            terrain_trace(helm->terrain, start, fray_along(start, tried, 16), MOTION_CROUCHED);
        if ((room.fraction == 1 || i == DETOUR_TRIES - 1) && may_try(helm, tried)) {
            way = tried;
            break;
        }
    }
    course->detour[0] = (float)way.x;
    course->detour[1] = (float)way.y;
    helm_begin(helm, STAGE_DETOUR);
}

void helm_await_lift(struct helm *helm, uint32_t spot) {
    struct course *course = &helm->course;
    const struct feature *lift = graph_feature(helm->graph, helm->terrain, spot);
    double travel = fabs(lift->end.z - lift->start.z) / greater(lift->speed, 1);
    double rest = LIFT_REST_SECONDS * (double)(luck_of(helm) % 4) / 3; // Rivals take turns.
    course->patience = (float)lesser(1 + travel + rest, COURSE_MAX_PATIENCE);
    course->spot = footing_clear_of(helm->graph, helm->terrain, lift, helm->moment.body.origin);
    course->count = course->next = course->is_last = 0;
    if (course->spot) {
        helm_begin(helm, STAGE_WAITING);
    } else {
        helm_suffer_setback(helm);
    }
}

static bool stand_by(struct helm *helm) {
    struct course *course = &helm->course;
    fray_vector way = helm_way_to(helm, course->spot);
    double distance = fray_length(vector_flat(way));
    if (helm_seconds_since(helm, course->stage_tick) > course->patience || fabs(way.z) > 64 ||
        distance > 256 || helm_goal_has_moved(helm)) {
        helm_begin(helm, STAGE_LOST);
        return false;
    }
    helm_mark(helm);
    helm_move_to(helm, mesh_origin(&helm->graph->fine, course->spot), distance < 12 ? 0 : 200);
    return true;
}

static bool take_detour(struct helm *helm) {
    struct course *course = &helm->course;
    fray_vector way = {course->detour[0], course->detour[1], 0};
    fray_vector velocity = vector_flat(helm->moment.body.velocity);
    double seconds = helm_seconds_since(helm, course->stage_tick);
    if (seconds < DETOUR_SECONDS && fray_length(velocity) > DRIFT_SPEED &&
        (seconds == 0 || fray_dot(fray_unit(velocity), way) < 0.5)) {
        helm->steering.direction = fray_times(fray_unit(velocity), -1); // It may be at an edge.
        return true;
    }
    if (seconds > DETOUR_SECONDS * course->setbacks || !may_try(helm, way)) {
        helm_begin(helm, STAGE_LOST);
        helm_mark(helm);
        return false;
    }
    helm->steering.direction = pilot_push(helm->terrain, &helm->moment, fray_times(way, 240));
    helm->steering.jump = course->setbacks % 2 == 0 && (helm_swims(helm) || seconds == 0);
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
    } else if (helm_is_borne(helm)) {
        helm_plan(helm, helm_swims(helm)
                            ? graph_spot_near(helm->graph, helm->terrain, body->origin)
                            : graph_spot_afoot(helm->graph, helm->terrain, body->origin));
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
    if (!helm_is_borne(helm) && helm_has_stalled(helm)) { // It is wedged between steep faces.
        helm_suffer_setback(helm);
        return false;
    }
    if (helm_is_borne(helm) || helm_seconds_since(helm, course->stage_tick) > 0.4) {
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
    if (state == LEAP_GOING && helm->moment.elapsed < allowed && !helm_has_stalled(helm)) {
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
    uint32_t end = leap.travel == FRAY_TRAVEL_LIFT ? course->spot : helm_next_link(helm)->to;
    if (helm_is_borne(helm) && mesh_spot(&helm->graph->fine, end)->flags & SPOT_LIFT) {
        helm_await_lift(helm, end);
    } else if (helm_is_borne(helm)) {
        helm_suffer_setback(helm);
    }
    return false;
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

// After a hop or a stumble on its way, which may have ended anywhere.
static bool has_come_down(const struct helm *helm) {
    return helm->course.stage == STAGE_FOLLOWING && helm->moment.body.grounded &&
           helm->course.aloft * helm->moment.interval > STEP_DOWN_SECONDS;
}

static void choose_view(struct helm *helm) {
    fray_steering *steering = &helm->steering;
    fray_vector way = fray_subtract(steering->waypoint, helm->moment.body.origin);
    way = steering->needs_view || flat_distance(way, (fray_vector){0}) < 1 ? steering->direction
                                                                           : way;
    steering->view.y = pilot_yaw(way);
}

fray_steering steer(struct graph *graph, struct terrain *terrain, fray_course *kept, uint32_t tick,
                    const fray_body *body, fray_vector goal) {
    static bool (*const STAGES[])(struct helm *) = {
        [STAGE_LOST] = find_way, [STAGE_FOLLOWING] = helm_follow, [STAGE_LEAPING] = leap_on,
        [STAGE_FALLING] = fall,  [STAGE_WAITING] = stand_by,      [STAGE_DETOUR] = take_detour,
    };
    struct helm helm = {graph,        terrain,      .moment.body = *body,
                        .goal = goal, .tick = tick, .steering.waypoint = body->origin};
    // A pad launches a body after its move, so that it still feels the ground.
    helm.moment.body.grounded &= body->velocity.z <= STRIDE_JUMP_SPEED;
    helm_take(&helm, kept);
    if (has_warped(&helm) || has_come_down(&helm)) {
        helm_begin(&helm, STAGE_LOST);
    }
    for (int i = 0; i < MAX_CHANGES && !STAGES[helm.course.stage](&helm); i++) {
    }
    // A jump needs the key to have been let go.
    helm.steering.jump &= !(helm.course.jumped && body->grounded && !helm_swims(&helm));
    helm.steering.seconds = helm.course.seconds;
    choose_view(&helm);
    helm_keep(&helm, kept);
    return helm.steering;
}
