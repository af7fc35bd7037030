// The grid: finds the solids and triggers near a box, without looking at them all.
//
// It has cells of many sizes. An entity is filed once, by its lowest corner, among the smallest
// cells that are as large as it. It is built anew in each step that needs it, and so is no state.
#pragma once

#include "base/buffer.h"
#include "match/entity_record.h"

struct entities;

struct entity_grid {
    bool built;
    int finest;            // The smallest cells are two to this power wide.
    uint64_t sizes;        // A bit for each size of cell that is in use, from the smallest.
    struct buffer buckets; // struct entity_record *: a hash table of cells.
    struct entity_record *stirred;
    struct buffer near; // struct entity_record *: the last answer.
};

// Notes that an entity may be about to change.
static inline void grid_stir(struct entity_grid *grid, struct entity_record *record) {
    if (grid->built && !record->stirred) {
        record->stirred = true;
        record->next_stirred = grid->stirred;
        grid->stirred = record;
    }
}

// The solids and triggers whose boxes meet this one, by index, until the next call.
struct entity_record *const *grid_find(struct entities *entities, const fray_box *box,
                                       size_t *count);

void grid_free(struct entity_grid *grid);
