// A pusher's course: how far it goes in a tick, and its arrival at a goal.
//
// A goal is a place and not a time, so being blocked cannot make a pusher stop short.
#include "match/entity_physics.h"

static const double ARRIVAL_SLACK = 1e-6; // Steps that should add up may be a rounding short.
static const double LEAST_COSINE = 1 - 1e-6;

// The member that the goal is for, and the one that changes it.
static fray_vector *figure_of(struct entity_record *pusher) {
    return pusher->goal_kind == GOAL_ORIGIN ? &pusher->entity.origin : &pusher->entity.angles;
}

static fray_vector *rate_of(struct entity_record *pusher) {
    return pusher->goal_kind == GOAL_ORIGIN ? &pusher->entity.velocity : &pusher->entity.spin;
}

static void drop_goal(struct entity_record *pusher) {
    pusher->goal_kind = GOAL_NONE;
    pusher->goal = (fray_vector){0};
}

static void stop(struct entity_record *pusher) {
    if (pusher->goal_kind != GOAL_NONE) {
        *rate_of(pusher) = (fray_vector){0};
        drop_goal(pusher);
    }
}

// One that the game has sent another way has no goal any more.
static bool arrives_within(struct entity_record *pusher, double seconds) {
    if (pusher->goal_kind == GOAL_NONE) {
        return false;
    }
    fray_vector way = fray_subtract(pusher->goal, *figure_of(pusher));
    fray_vector step = fray_times(*rate_of(pusher), seconds);
    if (fray_dot(way, step) < LEAST_COSINE * fray_length(way) * fray_length(step)) {
        drop_goal(pusher);
        return false;
    }
    return fray_length(way) <= fray_length(step) + ARRIVAL_SLACK;
}

void push_run(struct entities *entities, struct entity_record *pusher) {
    fray_entity *entity = &pusher->entity;
    double seconds = 1 / entities->rules->tick_rate;
    bool arrives = arrives_within(pusher, seconds);
    fray_vector start = entity->origin;
    fray_vector origin = vector_within_bounds(fray_along(start, entity->velocity, seconds));
    fray_vector angles = fray_along(entity->angles, entity->spin, seconds);
    if (pusher->goal_kind == GOAL_ANGLES) {
        angles = arrives ? pusher->goal : angles;
    } else {
        origin = arrives ? pusher->goal : origin;
        angles = fray_same(angles, entity->angles) ? angles : angles_within_a_turn(angles);
    }
    bool moves = !fray_same(origin, start) || !fray_same(angles, entity->angles);
    pusher->stalled = false;
    if (moves && !shove_run(entities, pusher, origin, angles)) {
        return;
    }
    if (moves) {
        entities_pass(entities, pusher, start);
    }
    // A touch on the way may have given it another goal.
    if (arrives && record_is_active(pusher) && pusher->goal_kind != GOAL_NONE &&
        fray_same(pusher->goal, *figure_of(pusher))) {
        stop(pusher);
        entities_behave(entities, (struct deed){ON_ARRIVED, .self = pusher});
    }
}

static void send(fray_context *fray, const char *function, fray_entity *entity, enum goal_kind kind,
                 fray_vector goal, double speed) {
    struct entities *entities = entities_to_change(fray, function);
    if (!entities) {
        return;
    }
    if (!entity || !entities_resolve(entities, entity->handle)) {
        fray_fail(fray, "%s: the entity has been removed", function);
    } else if (entity->movetype != FRAY_MOVE_TYPE_PUSH) {
        fray_fail(fray, "%s: this %s's movetype must be push", function, entity->class_name);
    } else if (!vector_is_in_bounds(goal)) {
        fray_fail(fray, "%s: expected numbers from -%d to %d", function, ENTITY_MAX_LENGTH,
                  ENTITY_MAX_LENGTH);
    } else if (!(speed > 0 && speed <= ENTITY_MAX_LENGTH)) {
        fray_fail(fray, "%s: expected a speed above 0 and up to %d, got %.15g", function,
                  ENTITY_MAX_LENGTH, speed);
    } else {
        struct entity_record *pusher = record_of(entity);
        stop(pusher);
        pusher->goal_kind = kind;
        pusher->goal = goal;
        *rate_of(pusher) = fray_times(fray_unit(fray_subtract(goal, *figure_of(pusher))), speed);
    }
}

void fray_entity_move_to(fray_context *fray, fray_entity *entity, fray_vector origin,
                         double speed) {
    send(fray, "move_to", entity, GOAL_ORIGIN, origin, speed);
}

void fray_entity_turn_to(fray_context *fray, fray_entity *entity, fray_vector angles,
                         double speed) {
    send(fray, "turn_to", entity, GOAL_ANGLES, angles, speed);
}
