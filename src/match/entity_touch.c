// Touches in a 3D level: of what a mover runs into, and of the triggers on its way.
#include "match/entity_space.h"

// One link of the entities that a move has met, in their order along it. In scratch memory.
struct encounter {
    struct entity_record *other;
    double fraction;
    struct encounter *next;
};

void entities_touch(struct entities *entities, struct entity_record *mover,
                    const struct trace *trace, fray_vector velocity) {
    struct entity_record *obstacle = entities->records[trace->id];
    if (entity_feels_touch(&mover->entity) || entity_feels_touch(&obstacle->entity)) {
        fray_trace told = entities_publish(entities, trace, velocity);
        entities_tell(entities, ON_TOUCH, mover, obstacle, &told);
        entities_tell(entities, ON_TOUCH, obstacle, mover, &told);
    }
}

static bool have_met(const struct entity_record *first, const struct entity_record *second) {
    const struct meeting *meeting = first->meetings;
    while (meeting && meeting->other != second) {
        meeting = meeting->next;
    }
    return meeting;
}

static bool may_touch(const struct entity_record *mover, const struct entity_record *other) {
    const fray_entity *first = &mover->entity;
    const fray_entity *second = &other->entity;
    return (entity_is_listening(first) || entity_is_listening(second)) &&
           entity_is_visitor(first) && entity_is_visitor(second) &&
           !(entity_is_brushes(first) && entity_is_brushes(second)) &&
           !entities_ignore_each_other(first, second) && !have_met(mover, other);
}

// How far along the move they first overlap, or 1 if they never do. Only a box can be traced, so a
// mover of brushes stands still while the other passes it the opposite way.
static double first_overlap(struct entities *entities, const fray_entity *mover,
                            const fray_entity *other, fray_vector move) {
    if (entity_is_brushes(mover)) {
        return first_overlap(entities, other, mover, fray_times(move, -1));
    }
    struct obstacle obstacle = entity_obstacle(entities, other, place_of(other));
    struct trace_query query = {
        fray_subtract(mover->origin, move), mover->origin, {mover->mins, mover->maxs}, UINT32_MAX};
    struct trace trace = space_trace((struct space){&obstacle, 1}, &query);
    return trace.starts_inside ? 0 : trace.fraction;
}

static struct encounter *find_encounters(struct entities *entities,
                                         const struct entity_record *mover, fray_vector move) {
    const fray_entity *entity = &mover->entity;
    struct obstacle own = entity_obstacle(entities, entity, place_of(entity));
    fray_box bounds = obstacle_bounds(&own);
    fray_box reach = box_union(bounds, box_moved(bounds, fray_times(move, -1)));
    size_t count;
    struct entity_record *const *near = roster_find(
        entities, &reach, entity_is_listening(entity) ? ROLE_VISITOR : ROLE_LISTENER, &count);
    struct encounter *first = NULL;
    for (size_t i = 0; i < count; i++) {
        double fraction =
            may_touch(mover, near[i]) ? first_overlap(entities, entity, &near[i]->entity, move) : 1;
        if (fraction < 1) {
            struct encounter **link = &first;
            while (*link && (*link)->fraction <= fraction) {
                link = &(*link)->next;
            }
            struct encounter *found = fray_scratch(entities->fray, sizeof *found);
            *found = (struct encounter){near[i], fraction, *link};
            *link = found;
        }
    }
    return first;
}

// A mover that a trigger has sent elsewhere never reaches the later ones.
void entities_pass(struct entities *entities, struct entity_record *mover, fray_vector start) {
    fray_vector end = mover->linked = mover->entity.origin;
    if (!entity_is_visitor(&mover->entity) || !record_is_active(mover)) {
        return;
    }
    for (const struct encounter *met = find_encounters(entities, mover, fray_subtract(end, start));
         met && fray_same(mover->entity.origin, end); met = met->next) {
        if (may_touch(mover, met->other)) {
            entities_note_meeting(entities, mover, met->other);
            entities_meet(entities, mover, met->other);
        }
    }
}
