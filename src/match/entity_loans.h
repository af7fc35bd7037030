// Loans: the entities that a game, or the engine, has been handed and may still write to.
//
// Nothing tells of such a write. So the roster and the lookout read each loan again for every
// question, and a last time as it is recalled. Loans are no state.
#pragma once

#include "base/buffer.h"
#include "match/entity_record.h"

struct entities;

struct entity_loans {
    struct buffer records; // struct entity_record *, oldest first.
};

static inline void loans_add(struct entity_loans *loans, struct entity_record *record) {
    if (!record->lent) {
        record->lent = true;
        buffer_append(&loans->records, (const void *)&record, sizeof(struct entity_record *));
    }
}

static inline size_t loans_count(const struct entity_loans *loans) {
    return BUFFER_COUNT(&loans->records, struct entity_record *);
}

static inline struct entity_record *const *loans_list(const struct entity_loans *loans) {
    return BUFFER_ITEMS(&loans->records, struct entity_record *);
}

// Ends all but the oldest `kept`. Nobody may hold a pointer to one that ends.
void loans_recall(struct entities *entities, size_t kept);

// For a change that goes through no loan: the roster and the lookout will read every entity anew.
void loans_distrust(struct entities *entities);
