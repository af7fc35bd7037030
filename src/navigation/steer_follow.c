// Following: on foot and in water, from spot to spot, and up to a leap.
#include "navigation/course.h"

#include <math.h>

enum {
    LOOKAHEAD = 3 // In spots, where they are open.
};

static const double OPEN_RADIUS = 32, TIGHT_RADIUS = 12, LEAP_RADIUS = 10, GOAL_RADIUS = 10;
static const double OPEN_STEP = 28, TIGHT_ASIDE = 18;
static const double LOW_SLACK = 8, HIGH_SLACK = 48, SWIM_SLACK = 20; // Off the height of a link.
static const double STRAY_DISTANCE = 112, STRAY_HEIGHT = 64;
static const double BLOCKED_SECONDS = 0.3, SPOT_SECONDS = 2.5;
static const double CORNER_SPEED = 170, PRESSED_SPEED = 50, LEAP_DRIFT = 70;

// Whether the body may go on from its spot along a plain link.
static bool has_passed(const struct helm *helm, const struct link *link) {
    bool is_open = spot_is_open(mesh_spot(&helm->graph->fine, helm->course.spot));
    fray_vector way = helm_way_to(helm, helm->course.spot);
    fray_vector beyond = helm_way_to(helm, link->to);
    double distance = fray_length(vector_flat(way));
    double along = -fray_dot(vector_flat(way), flat_direction(way, beyond));
    double aside = sqrt(greater(distance * distance - along * along, 0));
    bool is_low = lesser(way.z, beyond.z) > (is_open ? STRIDE_STEP_HEIGHT : LOW_SLACK);
    bool is_high = greater(way.z, beyond.z) < -HIGH_SLACK;
    if (helm_swims(helm) ? fabs(way.z) > SWIM_SLACK : is_high || (is_low && distance > LOW_SLACK)) {
        return false;
    }
    return distance < (is_open ? OPEN_RADIUS : TIGHT_RADIUS) ||
           (along > 0 && aside < (is_open ? OPEN_RADIUS : TIGHT_ASIDE));
}

// A leap was proved from its spot, both at rest and at a run along it.
static bool is_ready(const struct helm *helm, const struct link *link) {
    const fray_body *body = &helm->moment.body;
    fray_vector way = helm_way_to(helm, helm->course.spot);
    fray_vector ahead = flat_direction(way, helm_way_to(helm, link->to));
    fray_vector left = {-ahead.y, ahead.x, 0};
    double distance = fray_length(vector_flat(way));
    if (!helm_is_borne(helm) || fabs(way.z) > (helm_swims(helm) ? 24 : LOW_SLACK)) {
        return false;
    }
    if (link->travel == FRAY_TRAVEL_LIFT || helm_swims(helm)) {
        return distance < 2 * LEAP_RADIUS;
    }
    return fabs(fray_dot(way, left)) < LEAP_RADIUS && fabs(fray_dot(way, ahead)) < 14 &&
           fabs(fray_dot(body->velocity, left)) < LEAP_DRIFT &&
           fray_dot(body->velocity, ahead) > -LEAP_DRIFT;
}

static bool is_open_to(const struct helm *helm, uint32_t spot) {
    fray_vector way = helm_way_to(helm, spot);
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
            !spot_is_open(mesh_spot(mesh, link->to)) || helm_swims(helm)) {
            break;
        }
        spot = link->to;
    }
    return mesh_origin(mesh, spot == course->spot || is_open_to(helm, spot) ? spot : course->spot);
}

// It slows for a leap that it is not lined up with, and for a corner or a step beside a drop.
static double speed_for(const struct helm *helm, const struct link *link) {
    const struct spot *spot = mesh_spot(&helm->graph->fine, helm->course.spot);
    fray_vector way = vector_flat(helm_way_to(helm, helm->course.spot));
    fray_vector onward = flat_direction(way, helm_way_to(helm, link->to));
    double straightness =
        lesser(fray_dot(fray_unit(way), onward),
               fray_dot(fray_unit(vector_flat(helm->moment.body.velocity)), onward));
    double top = terrain_speed(helm->terrain);
    bool is_far_below = helm_way_to(helm, helm->course.spot).z < -STRAY_HEIGHT;
    if (is_far_below || (!link_is_plain(link) && straightness < 0.98)) {
        return clamped(fray_length(way) * 7, 90, top);
    }
    bool steps_down =
        lesser(helm_way_to(helm, helm->course.spot).z, helm_way_to(helm, link->to).z) < -LOW_SLACK;
    bool is_risky = (spot->flags | mesh_spot(&helm->graph->fine, link->to)->flags) & SPOT_BRINK;
    return is_risky && (straightness < 0.8 || steps_down) ? lesser(CORNER_SPEED, top) : top;
}

// A runner who is pressed to a doorpost hardly slides along it, unless it pushes that way.
static fray_vector round_corner(const struct helm *helm, fray_vector way) {
    const fray_body *body = &helm->moment.body;
    if (!body->grounded || fray_dot(body->velocity, way) > PRESSED_SPEED) {
        return way;
    }
    fray_vector start = raised(body->origin, STRIDE_STEP_HEIGHT);
    uint32_t posture = helm->course.travel == FRAY_TRAVEL_CROUCH ? MOTION_CROUCHED : 0;
    fray_vector wall =
        vector_flat(terrain_trace(helm->terrain, start, fray_add(start, way), posture).normal);
    if (fray_same(wall, (fray_vector){0})) {
        return way;
    }
    wall = fray_unit(wall);
    return fray_unit(fray_along(way, fray_unit(fray_along(way, wall, -fray_dot(way, wall))), 0.4));
}

void helm_move_to(struct helm *helm, fray_vector place, double speed) {
    fray_vector way = flat_direction(helm->moment.body.origin, place);
    helm->steering.waypoint = place;
    if (helm_swims(helm)) {
        pilot_swim(&helm->moment, place, &helm->steering);
    } else {
        way = speed > 0 ? round_corner(helm, way) : way;
        helm->steering.direction = pilot_push(helm->terrain, &helm->moment, fray_times(way, speed));
    }
}

// The last steps, from the goal's spot; or with no way to the goal, to the nearest spot.
static void finish(struct helm *helm) {
    struct course *course = &helm->course;
    const fray_body *body = &helm->moment.body;
    bool is_direct = course->is_last && course->approach > 0;
    fray_vector place = mesh_origin(&helm->graph->fine, course->spot);
    if (is_direct) {
        place = fray_along(place, flat_direction(place, helm->goal),
                           lesser(flat_distance(place, helm->goal), course->approach));
        place.z = helm->goal.z;
    }
    fray_vector way = fray_subtract(place, body->origin);
    double distance = fray_length(vector_flat(way));
    bool is_near = distance < GOAL_RADIUS && (fabs(way.z) < 24 || !helm_swims(helm));
    bool is_blocked =
        distance < 3 * GOAL_RADIUS && helm_seconds_since(helm, course->mark_tick) > BLOCKED_SECONDS;
    helm_move_to(helm, place,
                 is_near ? 0 : clamped(distance * 9, 110, terrain_speed(helm->terrain)));
    helm->steering.jump |= is_direct && way.z > 40 && distance < 32 && !course->jumped;
    helm->steering.arrived = course->is_last && (is_near || is_blocked);
    course->stage_tick = is_near ? helm->tick : course->stage_tick;
    if (is_near) {
        helm_mark(helm);
    }
}

static bool has_strayed(const struct helm *helm) {
    const struct course *course = &helm->course;
    fray_vector way = helm_way_to(helm, course->spot);
    double distance = fray_length(vector_flat(way));
    if (!helm_is_borne(helm)) {
        return way.z > STRIDE_STEP_HEIGHT + lesser(distance, GRAPH_CELL) ||
               way.z < -STRAY_HEIGHT - 16 ||
               helm->moment.body.velocity.z > STRIDE_JUMP_SPEED + 30 || distance > STRAY_DISTANCE;
    }
    // One that starts off the graph is far from its spot at first.
    return (distance > STRAY_DISTANCE || (fabs(way.z) > STRAY_HEIGHT && !helm_swims(helm))) &&
           (course->next > 0 || helm_seconds_since(helm, course->stage_tick) > 0.5);
}

static bool is_stuck(struct helm *helm) {
    double allowed = SPOT_SECONDS * (helm_swims(helm) ? 3 : 1);
    return helm_has_stalled(helm) || helm_seconds_since(helm, helm->course.stage_tick) > allowed;
}

// Where its spot is on a lift: whether it stands in the pit of that.
static bool is_under_lift(const struct helm *helm) {
    const fray_body *body = &helm->moment.body;
    return body->grounded && helm_way_to(helm, helm->course.spot).z > 2 &&
           terrain_trace(helm->terrain, body->origin, body->origin, MOTION_CROUCHED).starts_inside;
}

bool helm_follow(struct helm *helm) {
    struct course *course = &helm->course;
    bool is_held_up = is_stuck(helm) || !course->spot;
    bool boards = mesh_spot(&helm->graph->fine, course->spot)->flags & SPOT_LIFT;
    if (boards && (is_held_up || is_under_lift(helm))) {
        helm_await_lift(helm, course->spot);
        return false;
    }
    if (is_held_up || has_strayed(helm)) {
        course->shunned = course->next > 0 ? course->links[course->next - 1] : course->shunned;
        helm_begin(helm, STAGE_LOST);
        if (is_held_up) {
            helm_suffer_setback(helm);
        }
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
        helm_move_to(helm, look_ahead(helm), speed_for(helm, link));
    } else {
        finish(helm);
    }
    helm->steering.crouch |= course->travel == FRAY_TRAVEL_CROUCH;
    helm->steering.committed = link && !link_is_plain(link);
    return true;
}
