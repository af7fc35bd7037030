// Zones: which of a crowd of entities need a look, to find those near a box or with a key.
//
// The ground is divided into squares, and those far apart share a zone, as do unrelated keys. A
// zone has a bit for each squad, which is a few neighbouring indices. Bits are only ever set, until
// all are cleared at once. So zones may name too many squads, but never too few, and no result
// depends on them.
#pragma once

#include "base/buffer.h"
#include "match/entity_record.h"

enum {
    SQUAD_SIZE = 4,
    SQUADS_IN_WORD = 64,
    ZONES_LEAST_CROWD = 512, // Fewer entities are as quick to look through.
};

// Zeroed zones name every squad.
struct zones {
    double side;        // Of a square.
    uint32_t words;     // In each zone. The squads beyond those count as everywhere.
    size_t wear;        // How many entities have been marked again.
    struct buffer bits; // uint64_t: the words of each zone.
};

struct squad_set {
    uint32_t first, end; // The words that count.
    uint64_t words[ENTITY_MAX_COUNT / SQUAD_SIZE / SQUADS_IN_WORD];
};

// Starts again with no entity anywhere, unless they are too few to need zones.
void zones_clear(struct zones *zones, uint32_t entity_count, double side);

void zones_mark(struct zones *zones, uint32_t index, const fray_box *box);
void zones_mark_key(struct zones *zones, uint32_t index, uint64_t key);

// Counts entities that have been marked again. Returns whether it is time to start afresh, as many
// marks are stale or the crowd has outgrown the zones.
bool zones_wear(struct zones *zones, size_t marked, uint32_t entity_count);

// Each takes away the squads that cannot meet a box, or cannot have a key.
void zones_keep_near(const struct zones *zones, const fray_box *box, struct squad_set *squads);
void zones_keep_key(const struct zones *zones, uint64_t key, struct squad_set *squads);

// Makes it every squad of so many entities.
void squad_set_fill(struct squad_set *squads, uint32_t entity_count);

// Takes the first squad out of the set. Returns false if it is empty.
static inline bool squad_set_take(struct squad_set *squads, uint32_t *squad) {
    for (; squads->first < squads->end; squads->first++) {
        uint64_t *word = &squads->words[squads->first];
        if (*word) {
            *squad = squads->first * SQUADS_IN_WORD + (uint32_t)__builtin_ctzll(*word);
            *word &= *word - 1;
            return true;
        }
    }
    return false;
}
