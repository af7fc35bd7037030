// The roster: finds the entities near a box in a 3D level, without looking at their records.
//
// It has a small entry for each index. A game may write to any entity that it was handed, until its
// call returns. So those are loose: their entries are made anew for each question. It is no state.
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
    bool current;         // Whether only the loose may differ from their entries.
    struct buffer squads; // The entries, by index.
    struct buffer solids; // uint64_t: a bit for each squad that has a solid.
    struct zones zones;
    size_t marks;        // In those, since they were cleared.
    struct buffer loose; // struct entity_record *.
    struct buffer near;  // struct entity_record *: the last answer.
};

// Notes that an entity may be about to change.
static inline void roster_stir(struct entity_roster *roster, struct entity_record *record) {
    if (!record->loose) {
        record->loose = true;
        buffer_append(&roster->loose, (const void *)&record, sizeof(struct entity_record *));
    }
}

// Between the game's calls, when it holds no entity: none is loose any more.
void roster_settle(struct entities *entities);

// The same, but all entries will be made anew.
void roster_forget(struct entity_roster *roster);

// Those with any of these roles that may meet a box, by index, until the next call.
struct entity_record *const *roster_find(struct entities *entities, const fray_box *box,
                                         uint32_t roles, size_t *count);

void roster_free(struct entity_roster *roster);
