// Flying, falling and bouncing in a 3D level.
//
// A fall follows its parabola exactly from tick to tick, so the tick rate does not change its path.
#include "match/entity_physics.h"

#include <math.h>

static const double GROUND_DEPTH = 0.25;

// What is left of a tick.
struct flight {
    double seconds;
    fray_vector pull; // Gravity, less what the faces that it slides along take up.
    fray_vector face; // The normal of the last of those, or zero.
};

void flight_find_ground(struct entities *entities, struct entity_record *mover) {
    fray_entity *entity = entities_lend(entities, mover);
    struct trace_query query =
        entity_query(entity, fray_add(entity->origin, (fray_vector){0, 0, -GROUND_DEPTH}));
    struct trace trace = entities_trace(entities, &query, entity);
    if (!trace.stuck) { // What a door has closed over stays on the ground that it had.
        bool stands = trace.normal.z >= PHYSICS_FLOOR_NORMAL;
        entity->ground = stands ? entities->records[trace.id]->entity.handle : (fray_handle){0};
    }
}

// Only the fixed world is sure to be there still, and only for what has not been moved.
static bool is_resting(struct entities *entities, struct entity_record *mover) {
    fray_entity *entity = &mover->entity;
    if (!entity_falls(entity) || !fray_same(entity->velocity, (fray_vector){0})) {
        entity->ground = (fray_handle){0};
    } else if (entity->ground.generation &&
               (entity->ground.index > 0 || !fray_same(entity->origin, mover->linked))) {
        flight_find_ground(entities, mover);
    }
    return entity->ground.generation;
}

// How fast a pusher's face moves along its normal.
static double speed_of_face(const struct entity_record *owner, fray_vector normal) {
    bool moves = owner->entity.movetype == FRAY_MOVE_TYPE_PUSH && !owner->stalled;
    return moves ? fray_dot(owner->entity.velocity, normal) : 0;
}

void flight_rebound(struct entities *entities, struct entity_record *mover,
                    const struct trace *trace) {
    fray_entity *entity = entities_lend(entities, mover);
    const struct entity_record *other = entities->records[trace->id];
    double closing =
        greater(speed_of_face(other, trace->normal) - fray_dot(entity->velocity, trace->normal), 0);
    bool bounces = entity->movetype == FRAY_MOVE_TYPE_BOUNCE;
    double rebound = bounces ? closing * entity->bounce : 0;
    bool is_spent =
        !bounces || (rebound < PHYSICS_REST_SPEED && entities->gravity * entity->gravity > 0);
    if (trace->stuck || (trace->normal.z >= PHYSICS_FLOOR_NORMAL && is_spent)) {
        entity->ground = other->entity.handle;
        entity->velocity = entity->spin = (fray_vector){0};
    } else {
        entity->velocity =
            vector_within_bounds(fray_along(entity->velocity, trace->normal, closing + rebound));
    }
}

// A trace follows the chord of the fall. This is when the parabola has come as near to the face.
static double seconds_until(const struct flight *flight, fray_vector velocity, fray_vector move,
                            const struct trace *trace) {
    double speed = fray_dot(velocity, trace->normal);
    double pull = fray_dot(flight->pull, trace->normal);
    double distance = fray_dot(move, trace->normal);
    double impact = -sqrt(greater(speed * speed + 2 * pull * distance, 0));
    if (speed < 0) {
        return clamped(2 * distance / (speed + impact), 0, flight->seconds);
    }
    return pull < 0 ? clamped((impact - speed) / pull, 0, flight->seconds) : 0;
}

// What is left of a vector beside a face, and beside the last face if it would now go into that.
static fray_vector slide_along(fray_vector vector, fray_vector face, fray_vector last_face) {
    vector = fray_along(vector, face, greater(-fray_dot(vector, face), 0));
    fray_vector crease = fray_cross(face, last_face);
    if (fray_dot(vector, last_face) >= 0 || fray_length(crease) < 1e-6) {
        return vector;
    }
    crease = fray_unit(crease);
    return fray_times(crease, fray_dot(vector, crease));
}

static void bump(struct entities *entities, struct entity_record *mover, struct flight *flight,
                 const struct trace *trace) {
    fray_entity *entity = &mover->entity;
    fray_vector velocity = entity->velocity;
    if (entity_falls(entity)) {
        flight_rebound(entities, mover, trace);
    }
    double leaving = fray_dot(entity->velocity, trace->normal);
    if (trace->stuck || (entity_falls(entity) && leaving < -1e-6)) {
        flight->seconds = 0; // The second follows a face that is moving away.
    } else if (entity->movetype != FRAY_MOVE_TYPE_BOUNCE || leaving < PHYSICS_REST_SPEED) {
        entity->velocity = slide_along(entity->velocity, trace->normal, flight->face);
        flight->pull = slide_along(flight->pull, trace->normal, flight->face);
        flight->face = trace->normal;
    }
    entities_touch(entities, mover, trace, velocity);
    fray_trace told = entities_publish(entities, trace, velocity);
    entities_tell(entities, ON_BLOCKED, mover, entities->records[trace->id], &told);
}

// Goes as far as it can in a straight line.
static void fly_leg(struct entities *entities, struct entity_record *mover, struct flight *flight) {
    fray_entity *entity = entities_lend(entities, mover);
    fray_vector start = entity->origin;
    fray_vector mean = fray_along(entity->velocity, flight->pull, flight->seconds / 2);
    struct trace_query query =
        entity_query(entity, vector_within_bounds(fray_along(start, mean, flight->seconds)));
    struct trace trace =
        query.mask ? entities_trace(entities, &query, entity) : (struct trace){1, .end = query.end};
    double seconds = trace.fraction < 1 ? seconds_until(flight, entity->velocity,
                                                        fray_subtract(trace.end, start), &trace)
                                        : flight->seconds;
    flight->seconds -= seconds;
    entity->velocity = vector_within_bounds(fray_along(entity->velocity, flight->pull, seconds));
    entity->origin = trace.end;
    entities_pass(entities, mover, start);
    if (trace.fraction < 1 && record_is_active(mover) && fray_same(entity->origin, trace.end)) {
        bump(entities, mover, flight, &trace);
    }
}

static bool is_in_flight(const struct entity_record *mover, const struct flight *flight) {
    const fray_entity *entity = &mover->entity;
    bool moves = !fray_same(entity->velocity, (fray_vector){0});
    return flight->seconds > 0 && record_is_active(mover) &&
           (entity_falls(entity) ? !entity->ground.generation
                                 : entity->movetype == FRAY_MOVE_TYPE_FLY && moves);
}

static uint32_t liquid_at(struct space space, const fray_entity *entity, double height) {
    fray_vector point = fray_add(entity->origin, (fray_vector){0, 0, height});
    struct trace_query query = {point, point, .mask = FRAY_MASK_LIQUID};
    return space_trace(space, &query).contents & FRAY_MASK_LIQUID;
}

static void sound_water(struct entities *entities, fray_entity *entity) {
    fray_box box = entity_box(entity);
    struct space space = entities_space(entities, &box, FRAY_MASK_LIQUID, entity);
    entity->liquid = (int)liquid_at(space, entity, entity->mins.z);
    entity->water_level = entity->liquid ? FRAY_WATER_LEVEL_FEET : FRAY_WATER_LEVEL_DRY;
    if (entity->liquid && liquid_at(space, entity, (entity->mins.z + entity->maxs.z) / 2)) {
        entity->water_level = liquid_at(space, entity, entity->maxs.z) ? FRAY_WATER_LEVEL_EYES
                                                                       : FRAY_WATER_LEVEL_WAIST;
    }
}

void flight_run(struct entities *entities, struct entity_record *mover) {
    fray_entity *entity = &mover->entity;
    entities_spin(entities, mover);
    if (is_resting(entities, mover)) {
        return;
    }
    struct flight flight = {
        .seconds = 1 / entities->rules->tick_rate,
        .pull.z = entity_falls(entity) ? -entities->gravity * entity->gravity : 0,
    };
    for (int legs = 0; legs < ENTITY_MAX_BUMPS && is_in_flight(mover, &flight); legs++) {
        fly_leg(entities, mover, &flight);
    }
    if (entity_falls(entity) && record_is_active(mover)) {
        sound_water(entities, entity);
    }
}
