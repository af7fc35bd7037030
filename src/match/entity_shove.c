// One step of a pusher: it carries its riders and shoves what is in its way, or moves nothing.
//
// The game is not called until all has moved or been put back.
#include "match/entity_physics.h"

#include "base/memory.h"

enum {
    MAX_CHAIN = 32, // Of entities that stand on each other, or that shove each other.
    MAX_TRIES = 8,  // For one of them to get past what it meets.
};

// Something that the step may move. One link of a list, in scratch memory.
struct load {
    struct entity_record *record;
    fray_vector start, end;
    bool rides, moved;
    struct trace contact; // With the pusher, if that has run into it: its fraction is then below 1.
    struct load *next;
};

struct step {
    struct entities *entities;
    struct entity_record *pusher;
    struct obstacle before, after;
    bool turns;
    fray_axes axes_before, axes_after;
    struct load *loads, **end;
};

// Where a point would be if it were fixed to the pusher.
static fray_vector carry(const struct step *step, fray_vector point) {
    if (!step->turns) {
        return fray_add(point, fray_subtract(step->after.origin, step->before.origin));
    }
    fray_vector own = axes_undo(&step->axes_before, fray_subtract(point, step->before.origin));
    return fray_add(step->after.origin, axes_apply(&step->axes_after, own));
}

static struct trace trace_against(const struct obstacle *obstacle, const fray_entity *entity,
                                  fray_vector start, fray_vector end) {
    struct trace_query query = entity_query(entity, end);
    query.start = start;
    return space_trace((struct space){obstacle, 1}, &query);
}

static bool is_inside(const struct obstacle *obstacle, const fray_entity *entity,
                      fray_vector origin) {
    return trace_against(obstacle, entity, origin, origin).starts_inside;
}

static bool rides(const struct step *step, const struct entity_record *record) {
    for (int height = 0; record && entity_is_movable(&record->entity) && height < MAX_CHAIN;
         height++) {
        record = entities_resolve(step->entities, record->entity.ground);
    }
    return record == step->pusher;
}

// Adds it, unless it is there.
static struct load *load_of(struct step *step, struct entity_record *record) {
    for (struct load *load = step->loads; load; load = load->next) {
        if (load->record == record) {
            return load;
        }
    }
    struct load *load = fray_scratch(step->entities->fray, sizeof *load);
    *load = (struct load){record, record->entity.origin, .rides = rides(step, record),
                          .contact.fraction = 1};
    *step->end = load;
    step->end = &load->next;
    return load;
}

static void gather_near(struct step *step, fray_box box) {
    size_t count;
    box = box_grown(box, 1);
    struct entity_record *const *near = roster_find(step->entities, &box, ROLE_MOVABLE, &count);
    for (size_t i = 0; i < count; i++) {
        if (!entities_ignore_each_other(&near[i]->entity, &step->pusher->entity)) {
            load_of(step, near[i]);
        }
    }
}

static void gather(struct step *step) {
    gather_near(step, box_union(obstacle_bounds(&step->before), obstacle_bounds(&step->after)));
    for (const struct load *load = step->loads; load; load = load->next) {
        if (load->rides && entity_is_solid(&load->record->entity)) {
            gather_near(step, entity_box(&load->record->entity));
        }
    }
}

// A box does not turn with the pusher, so its corners may be carried a little way into that.
// Returns the nearest place outside that it finds.
static fray_vector clear_of_pusher(const struct step *step, const fray_entity *entity,
                                   fray_vector place) {
    const fray_vector ways[] = {{0, 0, 1}, {1, 0, 0},  {-1, 0, 0},
                                {0, 1, 0}, {0, -1, 0}, {0, 0, -1}};
    if (!step->turns || !is_inside(&step->after, entity, place)) {
        return place;
    }
    double turn = fray_length(fray_subtract(step->axes_after.forward, step->axes_before.forward)) +
                  fray_length(fray_subtract(step->axes_after.up, step->axes_before.up));
    double far = 2 * turn * (fray_length(entity->mins) + fray_length(entity->maxs)) + 1;
    struct trace best = {.end = place};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        struct trace trace =
            trace_against(&step->after, entity, fray_along(place, ways[i], far), place);
        best = !trace.starts_inside && trace.fraction > best.fraction ? trace : best;
    }
    return best.end;
}

// Where the pusher would have it be. What does not ride is shoved no further than it must be.
static fray_vector target_of(const struct step *step, struct load *load) {
    const fray_entity *entity = &load->record->entity;
    fray_vector carried = clear_of_pusher(step, entity, carry(step, load->start));
    if (load->rides) {
        return carried;
    }
    struct trace back = trace_against(&step->after, entity, carried, load->start);
    if (back.fraction == 1 || is_inside(&step->before, entity, load->start) ||
        (back.starts_inside && !is_inside(&step->after, entity, load->start))) {
        return load->start;
    }
    load->contact = back;
    return back.end;
}

// Whether a move that was stopped only lacks some of the gap that traces keep.
static bool squeezes_in(struct entities *entities, const fray_entity *entity,
                        const struct trace *trace, fray_vector target) {
    struct trace_query query = entity_query(entity, target);
    query.start = target;
    return fray_length(fray_subtract(target, trace->end)) < TRACE_GAP &&
           !entities_trace(entities, &query, entity).starts_inside;
}

// Takes it as near to a place as it can. It shoves other loads ahead, and slides along the rest.
static void bring(struct step *step, struct load *load, fray_vector target, int depth) {
    struct entities *entities = step->entities;
    fray_entity *entity = entities_lend(entities, load->record);
    load->moved = true;
    for (int tries = 0; tries < MAX_TRIES && !fray_same(entity->origin, target); tries++) {
        struct trace_query query = entity_query(entity, target);
        struct trace trace = entities_trace(entities, &query, entity);
        if (trace.fraction == 1 || squeezes_in(entities, entity, &trace, target)) {
            entity->origin = target;
            return;
        }
        fray_vector rest = fray_subtract(target, trace.end);
        struct entity_record *other = entities->records[trace.id];
        bool gives_way = trace.id > 0 && entity_is_movable(&other->entity) && depth < MAX_CHAIN &&
                         entity_is_solid(entity);
        struct load *ahead = gives_way ? load_of(step, other) : NULL;
        entity->origin = trace.end;
        if (ahead && !ahead->moved) {
            bring(step, ahead,
                  ahead->rides ? target_of(step, ahead) : fray_add(other->entity.origin, rest),
                  depth + 1);
        } else {
            target = fray_along(target, trace.normal, -fray_dot(rest, trace.normal));
        }
    }
}

// Whether the pusher has got into it, or past it.
static bool is_squeezed(const struct step *step, const struct load *load) {
    const fray_entity *entity = &load->record->entity;
    fray_vector shortfall = fray_subtract(load->contact.end, entity->origin);
    return fray_dot(shortfall, load->contact.normal) > 2 * TRACE_GAP ||
           (is_inside(&step->after, entity, entity->origin) &&
            !is_inside(&step->before, entity, load->start));
}

// Returns the first solid that cannot give way, or NULL. What is not solid is left behind.
static struct load *move_loads(struct step *step) {
    for (struct load *load = step->loads; load; load = load->next) {
        fray_vector target = target_of(step, load);
        if (!fray_same(target, load->start) && (!load->moved || is_squeezed(step, load))) {
            bring(step, load, target, 0);
        }
    }
    for (struct load *load = step->loads; load; load = load->next) {
        if (load->moved && entity_is_solid(&load->record->entity) && is_squeezed(step, load)) {
            return load;
        }
    }
    return NULL;
}

static void give_up(const struct step *step, const struct load *blocker) {
    struct entities *entities = step->entities;
    fray_entity *pusher = &step->pusher->entity;
    for (const struct load *load = step->loads; load; load = load->next) {
        entities_lend(entities, load->record)->origin = load->start;
    }
    step->pusher->stalled = true;
    fray_vector way = fray_unit(fray_subtract(blocker->start, carry(step, blocker->start)));
    struct trace trace = {.end = pusher->origin,
                          .id = blocker->record->entity.handle.index,
                          .contents = FRAY_CONTENTS_BODY,
                          .normal = way};
    fray_trace told = entities_publish(entities, &trace, pusher->velocity);
    entities_tell(entities, ON_BLOCKED, step->pusher, blocker->record, &told);
}

// A player's view is its own.
static void set_down(const struct step *step, const struct load *load) {
    fray_entity *entity = &load->record->entity;
    if (load->rides && step->turns && !entity->seat) {
        entity->angles.y += step->after.angles.y - step->before.angles.y;
        entity->angles = angles_within_a_turn(entity->angles);
    }
    if (entity_falls(entity) && entity->ground.generation) {
        flight_find_ground(step->entities, load->record);
    }
}

// A pusher strikes what is in the air, as if that had flown into it.
static void tell_of(const struct step *step, const struct load *load) {
    const fray_entity *entity = &load->record->entity;
    bool is_airborne = entity->movetype != FRAY_MOVE_TYPE_WALK && !entity->ground.generation;
    if (load->contact.fraction < 1 && is_airborne && record_is_active(load->record)) {
        fray_vector velocity = entity->velocity;
        if (entity_falls(entity)) {
            flight_rebound(step->entities, load->record, &load->contact);
        }
        entities_touch(step->entities, load->record, &load->contact, velocity);
    }
}

static void finish(const struct step *step) {
    for (struct load *load = step->loads; load; load = load->next) {
        load->end = load->record->entity.origin;
        if (load->moved) {
            set_down(step, load);
        }
    }
    for (const struct load *load = step->loads; load; load = load->next) {
        if (load->moved && fray_same(load->record->entity.origin, load->end)) {
            entities_pass(step->entities, load->record, load->start);
            tell_of(step, load);
        }
    }
}

bool shove_run(struct entities *entities, struct entity_record *pusher, fray_vector origin,
               fray_vector angles) {
    fray_entity *entity = entities_lend(entities, pusher);
    struct step step = {entities, pusher,
                        .before = entity_obstacle(entities, entity, place_of(entity))};
    step.end = &step.loads;
    step.after = step.before;
    step.after.origin = origin;
    step.turns = step.before.clip && !fray_same(angles, entity->angles);
    if (step.turns) {
        step.after.angles = angles;
        step.axes_before = fray_axes_of(entity->angles);
        step.axes_after = fray_axes_of(angles);
    }
    fray_solid solid = entity->solid;
    if (entity_is_solid(entity)) {
        gather(&step);
    }
    entity->solid = FRAY_SOLID_NOT; // Its loads move through where it was.
    const struct load *blocker = move_loads(&step);
    entity->solid = solid;
    if (blocker) {
        give_up(&step, blocker);
        return false;
    }
    entity->origin = origin;
    entity->angles = angles;
    finish(&step);
    return true;
}
