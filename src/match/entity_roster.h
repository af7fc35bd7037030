// The roster: finds the entities near a box in a 3D level, without looking at their records.
//
// It has a small entry for each index. It is no state.
#pragma once

#include "match/entity_zones.h"

struct entities;

// What an entity is to others.
enum {
    ROLE_CONTENTS = 0xffff,  // Those of a solid.
    ROLE_LISTENER = 1 << 16, // A trigger that has a `touch`.
    ROLE_VISITOR = 1 << 17,  // Triggers notice it.
    ROLE_MOVABLE = 1 << 18,  // Pushers move it.
};

struct entity_roster {
    bool current;         // Whether only the loans may differ from their entries.
    struct buffer squads; // The entries, by index.
    struct buffer solids; // uint64_t: a bit for each squad that has a solid.
    struct zones zones;
    struct buffer near; // struct entity_record *: the last answer.
};

// These entities may have changed.
void roster_note(struct entities *entities, struct entity_record *const *records, size_t count);

// Those with any of these roles that may meet a box, by index, until the next call.
struct entity_record *const *roster_find(struct entities *entities, const fray_box *box,
                                         uint32_t roles, size_t *count);

// Those with any of these roles, wherever they are, among some squads. It uses up the set.
struct entity_record *const *roster_find_among(struct entities *entities, struct squad_set *squads,
                                               uint32_t roles, size_t *count);

void roster_free(struct entity_roster *roster);
