#include "match/entity_grid.h"

#include <math.h>

#include "match/entity_table.h"

enum {
    FEW_ENTITIES = 48, // So few are quicker to look through.
    LOWEST_POWER = -16,
    LAST_SIZE = 63,
};

typedef struct entity_record *record_pointer;

struct cell {
    int64_t column, row;
};

static bool is_tangible(const struct entity_record *record) {
    return record->entity.solid != FRAY_SOLID_NOT && record->presence == PRESENCE_ACTIVE;
}

// Keeps nonsense from a game within what the arithmetic below can take.
static double bounded(double length) {
    return fmin(fmax(length, -4.0 * ENTITY_MAX_LENGTH), 4.0 * ENTITY_MAX_LENGTH);
}

// Two to this power is above its width and its height.
static int power_of(const fray_box *box) {
    double extent = fmax(bounded(box->maxs.x) - bounded(box->mins.x),
                         bounded(box->maxs.y) - bounded(box->mins.y));
    return extent > ldexp(1, LOWEST_POWER) ? ilogb(extent) + 1 : LOWEST_POWER;
}

static struct cell cell_at(fray_vector point, int power) {
    return (struct cell){(int64_t)floor(ldexp(bounded(point.x), -power)),
                         (int64_t)floor(ldexp(bounded(point.y), -power))};
}

static record_pointer *bucket_of(const struct entity_grid *grid, struct cell cell, int size) {
    uint64_t mixed = (uint64_t)cell.column * 0x9e3779b97f4a7c15U +
                     (uint64_t)cell.row * 0xc2b2ae3d27d4eb4fU +
                     (uint64_t)size * 0x165667b19e3779f9U;
    size_t mask = BUFFER_COUNT(&grid->buckets, record_pointer) - 1;
    return &BUFFER_ITEMS(&grid->buckets, record_pointer)[mixed >> 40 & mask];
}

// Of the smallest cells that are as large as the box. Bounded lengths never need the last size.
static int size_for(const struct entity_grid *grid, const fray_box *box) {
    int size = 0;
    for (int power = power_of(box); grid->finest + size < power && size < LAST_SIZE;) {
        size++;
    }
    return size;
}

static void file(struct entity_grid *grid, struct entity_record *record) {
    if (record->filed_at) {
        *record->filed_at = record->next_filed;
        if (record->next_filed) {
            record->next_filed->filed_at = record->filed_at;
        }
        record->filed_at = NULL;
    }
    if (is_tangible(record)) {
        fray_box box = entity_box(&record->entity);
        int size = size_for(grid, &box);
        grid->sizes |= UINT64_C(1) << size;
        record->filed_at = bucket_of(grid, cell_at(box.mins, grid->finest + size), size);
        record->next_filed = *record->filed_at;
        if (record->next_filed) {
            record->next_filed->filed_at = &record->next_filed;
        }
        *record->filed_at = record;
    }
}

// The smallest cells suit the typical entity, so that a game's unit of length does not matter.
static int typical_power(const struct entities *entities) {
    int sum = 0;
    int count = 0;
    for (uint32_t i = 0; i < entities->count; i++) {
        fray_box box = entity_box(&entities->records[i]->entity);
        int power = is_tangible(entities->records[i]) ? power_of(&box) : LOWEST_POWER;
        sum += power > LOWEST_POWER ? power : 0;
        count += power > LOWEST_POWER;
    }
    return count > 0 ? sum / count + 1 : 0;
}

static void build(struct entities *entities) {
    struct entity_grid *grid = &entities->grid;
    size_t size = (size_t)entities->capacity * 2 * sizeof(record_pointer);
    grid->buckets.size = 0;
    buffer_grow_zeroed(&grid->buckets, size);
    grid->finest = typical_power(entities);
    grid->sizes = 0;
    grid->stirred = NULL;
    grid->built = true;
    for (uint32_t i = 0; i < entities->count; i++) {
        entities->records[i]->filed_at = NULL;
        entities->records[i]->stirred = false;
        file(grid, entities->records[i]);
    }
}

static void consider(struct entity_grid *grid, struct entity_record *record, const fray_box *box) {
    if (is_tangible(record)) {
        fray_box own = entity_box(&record->entity);
        if (boxes_meet(&own, box)) {
            buffer_append(&grid->near, (const void *)&record, sizeof(record_pointer));
        }
    }
}

// Returns false if the box covers more cells than there are entities.
static bool search_cells(struct entities *entities, const fray_box *box) {
    struct entity_grid *grid = &entities->grid;
    int64_t budget = entities->count;
    for (uint64_t sizes = grid->sizes; sizes; sizes &= sizes - 1) {
        int size = __builtin_ctzll(sizes);
        struct cell first = cell_at(box->mins, grid->finest + size);
        struct cell last = cell_at(box->maxs, grid->finest + size);
        int64_t columns = last.column - --first.column + 1; // What is filed next door may reach in.
        int64_t rows = last.row - --first.row + 1;
        if (columns < 1 || rows < 1 || columns > budget || rows > budget / columns) {
            return false;
        }
        budget -= columns * rows;
        for (struct cell cell = first; cell.row <= last.row; cell.row++) {
            for (cell.column = first.column; cell.column <= last.column; cell.column++) {
                for (record_pointer at = *bucket_of(grid, cell, size); at; at = at->next_filed) {
                    consider(grid, at, box);
                }
            }
        }
    }
    return true;
}

// Two cells may share a bucket, so some were found twice. Answers are short.
static void put_in_order(struct buffer *near) {
    record_pointer *records = BUFFER_ITEMS(near, record_pointer);
    size_t kept = 0;
    for (size_t i = 0; i < BUFFER_COUNT(near, record_pointer); i++) {
        record_pointer record = records[i];
        size_t place = kept;
        while (place > 0 && records[place - 1]->entity.handle.index > record->entity.handle.index) {
            place--;
        }
        if (place == 0 || records[place - 1] != record) {
            memmove((void *)&records[place + 1], (void *)&records[place],
                    (kept++ - place) * sizeof(record_pointer));
            records[place] = record;
        }
    }
    near->size = kept * sizeof(record_pointer);
}

// Returns false where looking through them all is quicker: for a huge box, or in a crowd.
static bool search_grid(struct entities *entities, const fray_box *box) {
    struct entity_grid *grid = &entities->grid;
    if (!grid->built) {
        build(entities);
    }
    for (; grid->stirred; grid->stirred = grid->stirred->next_stirred) {
        grid->stirred->stirred = false;
        file(grid, grid->stirred);
    }
    return search_cells(entities, box) && BUFFER_COUNT(&grid->near, record_pointer) <= FEW_ENTITIES;
}

struct entity_record *const *grid_find(struct entities *entities, const fray_box *box,
                                       size_t *count) {
    struct entity_grid *grid = &entities->grid;
    grid->near.size = 0;
    if (entities->count > FEW_ENTITIES && search_grid(entities, box)) {
        put_in_order(&grid->near);
    } else {
        grid->near.size = 0;
        for (uint32_t i = 0; i < entities->count; i++) {
            consider(grid, entities->records[i], box);
        }
    }
    *count = BUFFER_COUNT(&grid->near, record_pointer);
    return BUFFER_ITEMS(&grid->near, record_pointer);
}

void grid_free(struct entity_grid *grid) {
    buffer_free(&grid->buckets);
    buffer_free(&grid->near);
}
