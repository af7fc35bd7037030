#include "match/entity_zones.h"

#include <math.h>

enum {
    ZONES_ALONG = 64,
    EVERYWHERE = ZONES_ALONG * ZONES_ALONG, // The zone of what is too large for the others.
    WIDEST_PATCH = 8,                       // In squares.
};

// The squares that a box covers.
struct patch {
    int64_t first_column, last_column, first_row, last_row;
};

// Returns false if they are too many, or the box is nonsense.
static bool find_patch(const struct zones *zones, const fray_box *box, struct patch *patch) {
    double left = floor(box->mins.x / zones->side);
    double right = floor(box->maxs.x / zones->side);
    double top = floor(box->mins.y / zones->side);
    double bottom = floor(box->maxs.y / zones->side);
    if (!(left <= right && right - left < WIDEST_PATCH && fabs(left) < INT32_MAX) ||
        !(top <= bottom && bottom - top < WIDEST_PATCH && fabs(top) < INT32_MAX)) {
        return false;
    }
    *patch = (struct patch){(int64_t)left, (int64_t)right, (int64_t)top, (int64_t)bottom};
    return true;
}

static uint64_t *words_of(const struct zones *zones, size_t zone) {
    return BUFFER_ITEMS(&zones->bits, uint64_t) + zone * zones->words;
}

static uint64_t *words_at(const struct zones *zones, int64_t column, int64_t row) {
    return words_of(zones, (size_t)row % ZONES_ALONG * ZONES_ALONG + (size_t)column % ZONES_ALONG);
}

void zones_clear(struct zones *zones, uint32_t entity_count, double side) {
    zones->side = side;
    zones->words = entity_count < ZONES_LEAST_CROWD ? 0 : squad_words_for(entity_count);
    if (zones->words > 0) {
        size_t size = (size_t)(EVERYWHERE + 1) * zones->words * sizeof(uint64_t);
        memset(buffer_reserve(&zones->bits, size), 0, size);
    }
}

void zones_mark(struct zones *zones, uint32_t index, const fray_box *box) {
    uint32_t word = index / SQUAD_SIZE / SQUADS_IN_WORD;
    uint64_t bit = UINT64_C(1) << index / SQUAD_SIZE % SQUADS_IN_WORD;
    struct patch patch;
    if (word >= zones->words) {
        return;
    }
    if (!find_patch(zones, box, &patch)) {
        words_of(zones, EVERYWHERE)[word] |= bit;
        return;
    }
    for (int64_t row = patch.first_row; row <= patch.last_row; row++) {
        for (int64_t column = patch.first_column; column <= patch.last_column; column++) {
            words_at(zones, column, row)[word] |= bit;
        }
    }
}

static void gather_patch(const struct zones *zones, struct patch patch, struct squad_set *near) {
    memcpy(near->words, words_of(zones, EVERYWHERE), zones->words * sizeof(uint64_t));
    for (int64_t row = patch.first_row; row <= patch.last_row; row++) {
        for (int64_t column = patch.first_column; column <= patch.last_column; column++) {
            const uint64_t *words = words_at(zones, column, row);
            for (uint32_t i = 0; i < zones->words; i++) {
                near->words[i] |= words[i];
            }
        }
    }
}

void zones_gather(const struct zones *zones, const fray_box *box, uint32_t entity_count,
                  struct squad_set *near) {
    struct patch patch;
    uint32_t word = 0;
    if (zones->words > 0 && find_patch(zones, box, &patch)) {
        gather_patch(zones, patch, near);
        word = zones->words;
    }
    for (uint32_t squads = (entity_count + SQUAD_SIZE - 1) / SQUAD_SIZE;
         word * SQUADS_IN_WORD < squads; word++) {
        uint32_t left = squads - word * SQUADS_IN_WORD;
        near->words[word] = left < SQUADS_IN_WORD ? (UINT64_C(1) << left) - 1 : UINT64_MAX;
    }
}
