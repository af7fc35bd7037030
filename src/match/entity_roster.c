#include "match/entity_roster.h"

#include "match/entity_space.h"

// More than a trace's gap, and than a float's error at the edge of the world.
static const double SPARE_ROOM = 0.5;

typedef struct entity_record *record_pointer;

static struct roster_entry entry_around(fray_box box, double room, uint32_t roles) {
    fray_box wide = box_grown(box, room);
    return (struct roster_entry){{(float)wide.mins.x, (float)wide.mins.y, (float)wide.mins.z},
                                 {(float)wide.maxs.x, (float)wide.maxs.y, (float)wide.maxs.z},
                                 roles};
}

static struct roster_entry entry_of(struct entities *entities, const struct entity_record *record) {
    const fray_entity *entity = &record->entity;
    if (record->presence != PRESENCE_ACTIVE || entity->handle.index == 0 ||
        entity->movetype == FRAY_MOVE_TYPE_SPECTATE ||
        (entity->solid == FRAY_SOLID_NOT && !entity_is_movable(entity))) {
        return (struct roster_entry){0};
    }
    struct obstacle obstacle = entity_obstacle(entities, entity, place_of(entity));
    uint32_t roles = (entity_is_solid(entity) ? obstacle.contents & ROLE_CONTENTS : 0) |
                     (entity_is_listening(entity) ? ROLE_LISTENER : 0) |
                     (entity_is_visitor(entity) ? ROLE_VISITOR : 0) |
                     (entity_is_movable(entity) ? ROLE_MOVABLE : 0);
    return entry_around(obstacle_bounds(&obstacle), SPARE_ROOM, roles);
}

static void refresh(struct entities *entities) {
    struct entity_roster *roster = &entities->roster;
    size_t size = entities->count * sizeof(struct roster_entry);
    if (roster->entries.size < size) {
        size_t more = size - roster->entries.size;
        memset(buffer_reserve(&roster->entries, more), 0, more);
        roster->entries.size = size;
    }
    struct roster_entry *entries = BUFFER_ITEMS(&roster->entries, struct roster_entry);
    record_pointer *records =
        roster->current ? BUFFER_ITEMS(&roster->loose, record_pointer) : entities->records;
    size_t count = roster->current ? BUFFER_COUNT(&roster->loose, record_pointer) : entities->count;
    for (size_t i = 0; i < count; i++) {
        entries[records[i]->entity.handle.index] = entry_of(entities, records[i]);
    }
    roster->current = true;
}

static void fasten(struct entity_roster *roster) {
    for (size_t i = 0; i < BUFFER_COUNT(&roster->loose, record_pointer); i++) {
        BUFFER_ITEMS(&roster->loose, record_pointer)[i]->loose = false;
    }
    roster->loose.size = 0;
}

void roster_settle(struct entities *entities) {
    struct entity_roster *roster = &entities->roster;
    if (roster->current && roster->loose.size > 0) {
        refresh(entities);
    }
    fasten(roster);
}

void roster_forget(struct entity_roster *roster) {
    roster->current = false;
    fasten(roster);
}

// No processor could predict a branch on one of these comparisons.
static bool entries_meet(const struct roster_entry *first, const struct roster_entry *second) {
    return (first->mins[0] <= second->maxs[0]) + (first->maxs[0] >= second->mins[0]) +
                   (first->mins[1] <= second->maxs[1]) + (first->maxs[1] >= second->mins[1]) ==
               4 &&
           first->mins[2] <= second->maxs[2] && first->maxs[2] >= second->mins[2];
}

struct entity_record *const *roster_find(struct entities *entities, const fray_box *box,
                                         uint32_t roles, size_t *count) {
    struct entity_roster *roster = &entities->roster;
    refresh(entities);
    if (!(CALL_BIT(entities->fray->call) & CHANGING_CALLS)) {
        fasten(roster);
    }
    const struct roster_entry *entries = BUFFER_ITEMS(&roster->entries, struct roster_entry);
    struct roster_entry wanted = entry_around(*box, 0, roles);
    record_pointer *near =
        (record_pointer *)buffer_reserve(&roster->near, entities->count * sizeof(record_pointer));
    size_t found = 0;
    for (uint32_t i = 0, end = entities->count; i < end; i++) {
        if (entries[i].roles & roles && entries_meet(&entries[i], &wanted)) {
            near[found++] = entities->records[i];
        }
    }
    *count = found;
    return near;
}

void roster_free(struct entity_roster *roster) {
    buffer_free(&roster->entries);
    buffer_free(&roster->loose);
    buffer_free(&roster->near);
}
