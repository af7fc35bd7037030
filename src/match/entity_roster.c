#include "match/entity_roster.h"

#include "match/entity_space.h"

// More than a trace's gap, and than a float's error at the edge of the world.
static const double SPARE_ROOM = 0.5;

enum {
    ZONE_SIDE = 128,
    STALE_MARKS = 16, // For each entity. By then, zones have many that are no longer there.
};

typedef struct entity_record *record_pointer;

struct roster_entry {
    float mins[3], maxs[3]; // With room to spare.
    uint32_t roles;
};

typedef float squad_lengths __attribute__((vector_size(SQUAD_SIZE * sizeof(float))));
typedef int32_t squad_bits __attribute__((vector_size(SQUAD_SIZE * sizeof(int32_t))));

// Entries that lie side by side, to be compared at once.
struct roster_squad {
    squad_lengths mins[3], maxs[3];
    squad_bits roles;
};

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

static void enter(struct roster_squad *squads, uint32_t index, struct roster_entry entry) {
    struct roster_squad *squad = &squads[index / SQUAD_SIZE];
    uint32_t place = index % SQUAD_SIZE;
    for (int axis = 0; axis < 3; axis++) {
        squad->mins[axis][place] = entry.mins[axis];
        squad->maxs[axis][place] = entry.maxs[axis];
    }
    squad->roles[place] = (int32_t)entry.roles;
}

static bool has_any(squad_bits bits) {
    uint64_t halves[2];
    memcpy(halves, &bits, sizeof halves);
    return halves[0] | halves[1];
}

static void mark_solids(struct entity_roster *roster, uint32_t squad) {
    uint64_t bit = UINT64_C(1) << squad % SQUADS_IN_WORD;
    uint64_t *word = &BUFFER_ITEMS(&roster->solids, uint64_t)[squad / SQUADS_IN_WORD];
    squad_bits roles = BUFFER_ITEMS(&roster->squads, struct roster_squad)[squad].roles;
    *word = has_any(roles & ROLE_CONTENTS) ? *word | bit : *word & ~bit;
}

static void grow_zeroed(struct buffer *buffer, size_t size) {
    if (buffer->size < size) {
        size_t more = size - buffer->size;
        memset(buffer_reserve(buffer, more), 0, more);
        buffer->size = size;
    }
}

static void mark_zones(struct entity_roster *roster, uint32_t index) {
    const struct roster_squad *squad =
        &BUFFER_ITEMS(&roster->squads, struct roster_squad)[index / SQUAD_SIZE];
    uint32_t place = index % SQUAD_SIZE;
    if (roster->zones.words > 0 && squad->roles[place]) {
        fray_box box = {{squad->mins[0][place], squad->mins[1][place], 0},
                        {squad->maxs[0][place], squad->maxs[1][place], 0}};
        zones_mark(&roster->zones, index, &box);
    }
}

static void renew_zones(struct entity_roster *roster, uint32_t count) {
    zones_clear(&roster->zones, count, ZONE_SIDE);
    for (uint32_t i = 0; roster->zones.words > 0 && i < count; i++) {
        mark_zones(roster, i);
    }
    roster->marks = 0;
}

static void refresh(struct entities *entities) {
    struct entity_roster *roster = &entities->roster;
    size_t squad_count = entities->count / SQUAD_SIZE + 1;
    grow_zeroed(&roster->squads, squad_count * sizeof(struct roster_squad));
    grow_zeroed(&roster->solids, (squad_count / SQUADS_IN_WORD + 1) * sizeof(uint64_t));
    record_pointer *records =
        roster->current ? BUFFER_ITEMS(&roster->loose, record_pointer) : entities->records;
    size_t count = roster->current ? BUFFER_COUNT(&roster->loose, record_pointer) : entities->count;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = records[i]->entity.handle.index;
        enter(BUFFER_ITEMS(&roster->squads, struct roster_squad), index,
              entry_of(entities, records[i]));
        mark_solids(roster, index / SQUAD_SIZE);
        mark_zones(roster, index);
    }
    roster->marks += count;
    if (!roster->current || roster->marks > (size_t)STALE_MARKS * entities->count) {
        renew_zones(roster, entities->count);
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

// Not zero for each member that has a wanted role, and meets the wanted box.
static squad_bits match_squad(const struct roster_squad *squad, const struct roster_entry *wanted) {
    squad_bits matches = squad->roles & (int32_t)wanted->roles;
    for (int axis = 0; axis < 3; axis++) {
        matches &=
            (squad->mins[axis] <= wanted->maxs[axis]) & (squad->maxs[axis] >= wanted->mins[axis]);
    }
    return matches;
}

// The squads that may have one of these roles, of those that a word stands for.
static uint64_t squads_with(const struct entity_roster *roster, uint32_t word, uint32_t roles) {
    return roles & ~(uint32_t)ROLE_CONTENTS ? UINT64_MAX
                                            : BUFFER_ITEMS(&roster->solids, uint64_t)[word];
}

struct entity_record *const *roster_find(struct entities *entities, const fray_box *box,
                                         uint32_t roles, size_t *count) {
    struct entity_roster *roster = &entities->roster;
    refresh(entities);
    const struct roster_squad *squads = BUFFER_ITEMS(&roster->squads, struct roster_squad);
    struct roster_entry wanted = entry_around(*box, 0, roles);
    record_pointer *near =
        (record_pointer *)buffer_reserve(&roster->near, entities->count * sizeof(record_pointer));
    size_t found = 0;
    struct squad_set nearby;
    fray_box reach = box_grown(*box, SPARE_ROOM); // `wanted` has been rounded.
    zones_gather(&roster->zones, &reach, entities->count, &nearby);
    for (uint32_t word = 0; word < squad_words_for(entities->count); word++) {
        for (uint64_t rest = nearby.words[word] & squads_with(roster, word, roles); rest;
             rest &= rest - 1) {
            uint32_t squad = word * SQUADS_IN_WORD + (uint32_t)__builtin_ctzll(rest);
            squad_bits matches = match_squad(&squads[squad], &wanted);
            for (uint32_t place = 0; has_any(matches) && place < SQUAD_SIZE; place++) {
                if (matches[place]) {
                    near[found++] = entities->records[squad * SQUAD_SIZE + place];
                }
            }
        }
    }
    *count = found;
    return near;
}

void roster_free(struct entity_roster *roster) {
    buffer_free(&roster->squads);
    buffer_free(&roster->solids);
    buffer_free(&roster->zones.bits);
    buffer_free(&roster->loose);
    buffer_free(&roster->near);
}
