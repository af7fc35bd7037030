// Physics in 2D: an entity's move, what stops it, and what it touches.
#include "match/entity_table.h"

#include <math.h>

#include "match/entity_physics.h"
#include "match/entity_sweep.h"

// The nearest box in the way, the world for a tile, or NULL.
static struct entity_record *find_obstacle(struct entities *entities, const fray_entity *mover,
                                           struct sweep *sweep) {
    struct entity_record *obstacle = NULL;
    if (entities->level && sweep_tiles(sweep, entities->level)) {
        obstacle = entities->records[0];
    }
    size_t count;
    fray_box reach = sweep_reach(sweep);
    struct entity_record *const *near = grid_find(entities, &reach, &count);
    for (size_t i = 0; i < count; i++) {
        const fray_entity *other = &near[i]->entity;
        fray_box box = entity_box(other);
        if (other->solid == FRAY_SOLID_BOX && !entities_ignore_each_other(mover, other) &&
            sweep_box(sweep, &box)) {
            obstacle = near[i];
        }
    }
    return obstacle;
}

static void bump(struct entities *entities, struct entity_record *mover,
                 struct entity_record *obstacle, const struct sweep *sweep) {
    fray_entity *entity = &mover->entity;
    fray_trace trace = {sweep->fraction, entity->origin, sweep_normal(sweep), entity->velocity,
                        .entity = &obstacle->entity};
    double *speeds[SWEEP_AXES] = {&entity->velocity.x, &entity->velocity.y, &entity->velocity.z};
    *speeds[sweep->axis] = 0;
    entities_tell(entities, ON_TOUCH, mover, obstacle, &trace);
    entities_tell(entities, ON_TOUCH, obstacle, mover, &trace);
    entities_tell(entities, ON_BLOCKED, mover, obstacle, &trace);
}

static void put(struct entities *entities, struct entity_record *mover, fray_vector origin) {
    entities_lend(entities, mover)->origin = vector_within_bounds(origin);
}

static bool is_flying(const struct entity_record *record) {
    return record->entity.movetype == FRAY_MOVE_TYPE_FLY && record_is_active(record) &&
           !fray_same(record->entity.velocity, (fray_vector){0});
}

static void fly(struct entities *entities, struct entity_record *mover) {
    fray_entity *entity = &mover->entity;
    double share = 1; // Of the tick, that is left.
    for (int bumps = 0; bumps < ENTITY_MAX_BUMPS && is_flying(mover); bumps++) {
        double rate = entities->rules->tick_rate;
        fray_vector speed = fray_times(entity->velocity, share);
        fray_vector move = {speed.x / rate, speed.y / rate, speed.z / rate};
        if (entity->solid != FRAY_SOLID_BOX) {
            put(entities, mover, fray_add(entity->origin, move));
            return;
        }
        struct sweep sweep = sweep_start(entity, move);
        struct entity_record *obstacle = find_obstacle(entities, entity, &sweep);
        put(entities, mover, sweep_end(&sweep));
        if (!obstacle) {
            return;
        }
        bump(entities, mover, obstacle, &sweep);
        share *= 1 - sweep.fraction;
    }
}

static void tell_trigger(struct entities *entities, struct entity_record *trigger,
                         struct entity_record *visitor) {
    if (entity_is_listening(&trigger->entity)) {
        entities_tell(entities, ON_TOUCH, trigger, visitor, NULL);
    }
}

void entities_note_meeting(struct entities *entities, struct entity_record *host,
                           struct entity_record *guest) {
    struct meeting *meeting = fray_scratch(entities->fray, sizeof *meeting);
    *meeting = (struct meeting){guest, host->meetings};
    host->meetings = meeting;
}

void entities_meet(struct entities *entities, struct entity_record *mover,
                   struct entity_record *other) {
    entities_note_meeting(entities, other, mover);
    tell_trigger(entities, other, mover);
    tell_trigger(entities, mover, other);
}

// Whether a trigger's touch is due, as things stand after any earlier ones.
static bool are_touching(const struct entity_record *mover, const struct entity_record *other) {
    const fray_entity *first = &mover->entity;
    const fray_entity *second = &other->entity;
    fray_box boxes[] = {entity_box(first), entity_box(second)};
    return (entity_is_listening(first) || entity_is_listening(second)) &&
           first->solid != FRAY_SOLID_NOT && second->solid != FRAY_SOLID_NOT &&
           other->met_by != mover && !entities_ignore_each_other(first, second) &&
           boxes_overlap(&boxes[0], &boxes[1]);
}

// Two that both move still meet only once in a tick.
static void touch_triggers(struct entities *entities, struct entity_record *mover) {
    for (const struct meeting *meeting = mover->meetings; meeting; meeting = meeting->next) {
        meeting->other->met_by = mover;
    }
    size_t count;
    fray_box box = entity_box(&mover->entity);
    struct entity_record *const *near = grid_find(entities, &box, &count);
    for (size_t i = 0; i < count; i++) {
        struct entity_record *other = near[i];
        if (other != mover && are_touching(mover, other)) {
            entities_meet(entities, mover, other);
        }
    }
}

void entities_spin(struct entities *entities, struct entity_record *mover) {
    fray_entity *entity = &mover->entity;
    if (!fray_same(entity->spin, (fray_vector){0})) {
        entities_lend(entities, mover)->angles = angles_within_a_turn(
            fray_along(entity->angles, entity->spin, 1 / entities->rules->tick_rate));
    }
}

void entities_move(struct entities *entities, struct entity_record *mover, bool retouch) {
    if (entities->in_3d) {
        physics_move(entities, mover, retouch);
        return;
    }
    if (mover->entity.movetype > FRAY_MOVE_TYPE_FLY || mover->entity.solid > FRAY_SOLID_BOX) {
        fray_fail(entities->fray, "this %s's %s needs a 3D level", mover->entity.class_name,
                  mover->entity.solid > FRAY_SOLID_BOX ? "kind of solid" : "movetype");
    } else if (mover->entity.movetype == FRAY_MOVE_TYPE_FLY) {
        entities_spin(entities, mover);
        fly(entities, mover);
    }
    fray_vector origin = mover->entity.origin;
    if (!record_is_active(mover) || (!retouch && fray_same(origin, mover->linked))) {
        return;
    }
    mover->linked = origin;
    if (!isfinite(origin.x + origin.y + origin.z)) {
        fray_fail(entities->fray, "a %s's origin or velocity is not a finite number",
                  mover->entity.class_name);
    } else if (mover->entity.solid != FRAY_SOLID_NOT) {
        touch_triggers(entities, mover);
    }
}
