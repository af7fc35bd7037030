#include "match/entity_roster.h"

#include "match/entity_space.h"

// More than a trace's gap, and than a float's error at the edge of the world.
static const double SPARE_ROOM = 0.5;

enum {
    ZONE_SIDE = 128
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
}

static void enter_all(struct entities *entities, const record_pointer *records, size_t count) {
    struct entity_roster *roster = &entities->roster;
    size_t squad_count = entities->count / SQUAD_SIZE + 1;
    buffer_grow_zeroed(&roster->squads, squad_count * sizeof(struct roster_squad));
    buffer_grow_zeroed(&roster->solids, (squad_count / SQUADS_IN_WORD + 1) * sizeof(uint64_t));
    for (size_t i = 0; i < count; i++) {
        uint32_t index = records[i]->entity.handle.index;
        enter(BUFFER_ITEMS(&roster->squads, struct roster_squad), index,
              entry_of(entities, records[i]));
        mark_solids(roster, index / SQUAD_SIZE);
        mark_zones(roster, index);
    }
}

void roster_note(struct entities *entities, struct entity_record *const *records, size_t count) {
    struct entity_roster *roster = &entities->roster;
    if (roster->current) {
        enter_all(entities, records, count);
        if (zones_wear(&roster->zones, count, entities->count)) {
            renew_zones(roster, entities->count);
        }
    }
}

static void refresh(struct entities *entities) {
    struct entity_roster *roster = &entities->roster;
    roster_note(entities, loans_list(&entities->loans), loans_count(&entities->loans));
    if (!roster->current) {
        enter_all(entities, entities->records, entities->count);
        renew_zones(roster, entities->count);
        roster->current = true;
    }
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

static struct entity_record *const *match_all(struct entities *entities, struct squad_set *set,
                                              const struct roster_entry *wanted, size_t *count) {
    struct entity_roster *roster = &entities->roster;
    const struct roster_squad *squads = BUFFER_ITEMS(&roster->squads, struct roster_squad);
    record_pointer *near =
        (record_pointer *)buffer_reserve(&roster->near, entities->count * sizeof(record_pointer));
    bool only_solids = !(wanted->roles & ~(uint32_t)ROLE_CONTENTS);
    for (uint32_t word = 0; only_solids && word < set->end; word++) {
        set->words[word] &= BUFFER_ITEMS(&roster->solids, uint64_t)[word];
    }
    size_t found = 0;
    for (uint32_t squad; squad_set_take(set, &squad);) {
        squad_bits matches = match_squad(&squads[squad], wanted);
        for (uint32_t place = 0; has_any(matches) && place < SQUAD_SIZE; place++) {
            if (matches[place]) {
                near[found++] = entities->records[squad * SQUAD_SIZE + place];
            }
        }
    }
    *count = found;
    return near;
}

struct entity_record *const *roster_find(struct entities *entities, const fray_box *box,
                                         uint32_t roles, size_t *count) {
    refresh(entities);
    struct roster_entry wanted = entry_around(*box, 0, roles);
    fray_box reach = box_grown(*box, SPARE_ROOM); // `wanted` has been rounded.
    struct squad_set squads;
    squad_set_fill(&squads, entities->count);
    zones_keep_near(&entities->roster.zones, &reach, &squads);
    return match_all(entities, &squads, &wanted, count);
}

struct entity_record *const *roster_find_among(struct entities *entities, struct squad_set *squads,
                                               uint32_t roles, size_t *count) {
    refresh(entities);
    struct roster_entry wanted = entry_around((fray_box){0}, __builtin_inf(), roles);
    return match_all(entities, squads, &wanted, count);
}

void roster_free(struct entity_roster *roster) {
    buffer_free(&roster->squads);
    buffer_free(&roster->solids);
    buffer_free(&roster->zones.bits);
    buffer_free(&roster->near);
}
