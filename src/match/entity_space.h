// Entities as things to run into, in a 3D level.
#pragma once

#include "match/entity_table.h"
#include "physics/trace.h"

static inline bool entities_in_3d(const struct entities *entities) {
    return entities->in_3d;
}

static inline bool entity_is_solid(const fray_entity *entity) {
    return entity->solid >= FRAY_SOLID_BOX;
}

// Whether it is met as its part, and not as its box.
static inline bool entity_is_brushes(const fray_entity *entity) {
    return entity->part > 0 &&
           (entity->solid == FRAY_SOLID_PART || entity->solid == FRAY_SOLID_TRIGGER);
}

static inline bool entity_is_visitor(const fray_entity *entity) {
    return (entity->solid == FRAY_SOLID_BOX || entity->solid == FRAY_SOLID_TRIGGER) &&
           entity->movetype != FRAY_MOVE_TYPE_SPECTATE;
}

static inline bool entity_falls(const fray_entity *entity) {
    return entity->movetype == FRAY_MOVE_TYPE_TOSS || entity->movetype == FRAY_MOVE_TYPE_BOUNCE;
}

static inline bool entity_is_movable(const fray_entity *entity) {
    return entity_falls(entity) || entity->movetype == FRAY_MOVE_TYPE_FLY ||
           entity->movetype == FRAY_MOVE_TYPE_WALK;
}

// The contents that stop an entity's own moves.
uint32_t entity_stopped_by(const fray_entity *entity);

// What it is at a place: its part, its mesh or its box. Its `contents` are set for each.
struct obstacle entity_obstacle(struct entities *entities, const fray_entity *entity,
                                struct place place);

// The fixed world, then by index the solids near a box that have some of these contents. An
// obstacle's id is its entity's index. `mover` may be NULL; else it, its owner and all that it owns
// are left out. The result lasts until the next call, or until the game is called.
struct space entities_space(struct entities *entities, const fray_box *reach, uint32_t mask,
                            const fray_entity *mover);

// A trace through that, or through that as it was shown at a tick.
struct trace entities_trace(struct entities *entities, const struct trace_query *query,
                            const fray_entity *mover);
struct trace entities_trace_at(struct entities *entities, const struct trace_query *query,
                               const fray_entity *mover, uint32_t tick);

// A move of an entity's own box, from its origin.
static inline struct trace_query entity_query(const fray_entity *entity, fray_vector end) {
    return (struct trace_query){
        entity->origin, end, {entity->mins, entity->maxs}, entity_stopped_by(entity)};
}

// All that a move can reach.
fray_box query_reach(const struct trace_query *query);

// As a game is told of it.
fray_trace entities_publish(struct entities *entities, const struct trace *trace,
                            fray_vector velocity);

// Calls the `touch` of a mover, and then of what it has run into at this velocity.
void entities_touch(struct entities *entities, struct entity_record *mover,
                    const struct trace *trace, fray_vector velocity);

// After the engine has moved it from `start` to its origin: tells the triggers on the way.
void entities_pass(struct entities *entities, struct entity_record *mover, fray_vector start);
