#include "match/entity_zones.h"

#include <math.h>

enum {
    ZONES_ALONG = 64,
    EVERYWHERE = ZONES_ALONG * ZONES_ALONG, // The zone of what is too large for the others.
    WIDEST_PATCH = 8,                       // In squares.
    STALE_MARKS = 16, // For each entity. By then, zones have many that are no longer there.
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

static uint32_t words_for(uint32_t entity_count) {
    return (entity_count + SQUAD_SIZE * SQUADS_IN_WORD - 1) / (SQUAD_SIZE * SQUADS_IN_WORD);
}

// The crowd has room to grow by a quarter.
void zones_clear(struct zones *zones, uint32_t entity_count, double side) {
    zones->side = side;
    zones->wear = 0;
    zones->words =
        entity_count < ZONES_LEAST_CROWD ? 0 : words_for(entity_count + entity_count / 4);
    if (zones->words > 0) {
        size_t size = (size_t)(EVERYWHERE + 1) * zones->words * sizeof(uint64_t);
        memset(buffer_reserve(&zones->bits, size), 0, size);
    }
}

static void mark_zone(const struct zones *zones, uint64_t *words, uint32_t index) {
    uint32_t word = index / SQUAD_SIZE / SQUADS_IN_WORD;
    if (word < zones->words) {
        words[word] |= UINT64_C(1) << index / SQUAD_SIZE % SQUADS_IN_WORD;
    }
}

void zones_mark(struct zones *zones, uint32_t index, const fray_box *box) {
    struct patch patch;
    if (!find_patch(zones, box, &patch)) {
        mark_zone(zones, words_of(zones, EVERYWHERE), index);
        return;
    }
    for (int64_t row = patch.first_row; row <= patch.last_row; row++) {
        for (int64_t column = patch.first_column; column <= patch.last_column; column++) {
            mark_zone(zones, words_at(zones, column, row), index);
        }
    }
}

void zones_mark_key(struct zones *zones, uint32_t index, uint64_t key) {
    mark_zone(zones, words_of(zones, key % EVERYWHERE), index);
}

bool zones_wear(struct zones *zones, size_t marked, uint32_t entity_count) {
    zones->wear += marked;
    return entity_count >= ZONES_LEAST_CROWD && (words_for(entity_count) > zones->words ||
                                                 zones->wear > (size_t)STALE_MARKS * entity_count);
}

static uint32_t words_in_both(const struct zones *zones, const struct squad_set *squads) {
    return zones->words < squads->end ? zones->words : squads->end;
}

static void keep(const uint64_t *words, uint32_t count, struct squad_set *squads) {
    for (uint32_t i = 0; i < count; i++) {
        squads->words[i] &= words[i];
    }
}

void zones_keep_near(const struct zones *zones, const fray_box *box, struct squad_set *squads) {
    uint32_t count = words_in_both(zones, squads);
    struct patch patch;
    if (count == 0 || !find_patch(zones, box, &patch)) {
        return;
    }
    struct squad_set near;
    memcpy(near.words, words_of(zones, EVERYWHERE), count * sizeof(uint64_t));
    for (int64_t row = patch.first_row; row <= patch.last_row; row++) {
        for (int64_t column = patch.first_column; column <= patch.last_column; column++) {
            const uint64_t *words = words_at(zones, column, row);
            for (uint32_t i = 0; i < count; i++) {
                near.words[i] |= words[i];
            }
        }
    }
    keep(near.words, count, squads);
}

void zones_keep_key(const struct zones *zones, uint64_t key, struct squad_set *squads) {
    if (zones->words > 0) {
        keep(words_of(zones, key % EVERYWHERE), words_in_both(zones, squads), squads);
    }
}

void squad_set_fill(struct squad_set *squads, uint32_t entity_count) {
    uint32_t squad_count = (entity_count + SQUAD_SIZE - 1) / SQUAD_SIZE;
    squads->first = 0;
    squads->end = words_for(entity_count);
    for (uint32_t word = 0; word < squads->end; word++) {
        uint32_t left = squad_count - word * SQUADS_IN_WORD;
        squads->words[word] = left < SQUADS_IN_WORD ? (UINT64_C(1) << left) - 1 : UINT64_MAX;
    }
}
