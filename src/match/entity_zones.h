// Zones: which of a crowd of entities need a look, to find those near a box.
//
// The ground is divided into squares, and those far apart share a zone. A zone has a bit for each
// squad, which is a few neighbouring indices. Bits are only ever set, until all are cleared at
// once. So zones may name too many squads, but never too few, and no result depends on them.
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
    struct buffer bits; // uint64_t: the words of each zone.
};

struct squad_set {
    uint64_t words[ENTITY_MAX_COUNT / SQUAD_SIZE / SQUADS_IN_WORD];
};

// Starts again with no entity anywhere, unless they are too few to need zones.
void zones_clear(struct zones *zones, uint32_t entity_count, double side);

void zones_mark(struct zones *zones, uint32_t index, const fray_box *box);

// Fills the words for this many entities with the squads that may meet a box.
void zones_gather(const struct zones *zones, const fray_box *box, uint32_t entity_count,
                  struct squad_set *near);

static inline uint32_t squad_words_for(uint32_t entity_count) {
    return (entity_count + SQUAD_SIZE * SQUADS_IN_WORD - 1) / (SQUAD_SIZE * SQUADS_IN_WORD);
}
