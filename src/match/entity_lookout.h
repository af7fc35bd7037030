// The lookout: spares a search by place most of a crowd, while the entities take their turns.
//
// A game may write to any entity that it was handed, until its call returns. So those are handled:
// they are marked anew for each search, and a last time as the turn ends. It is no state.
#pragma once

#include "match/entity_zones.h"

struct entities;

struct entity_lookout {
    bool watching;
    bool wanted;  // There has been a search by place since it last began to watch.
    double width; // Of the latest.
    struct zones zones;
    struct buffer handled; // struct entity_record *.
};

// Notes that an entity may be about to change.
static inline void lookout_stir(struct entity_lookout *lookout, struct entity_record *record) {
    if (lookout->watching && !record->handled) {
        record->handled = true;
        buffer_append(&lookout->handled, (const void *)&record, sizeof(struct entity_record *));
    }
}

// Each is for between the game's calls, when it holds no entity.
void lookout_begin(struct entities *entities);
void lookout_settle(struct entity_lookout *lookout);
void lookout_end(struct entity_lookout *lookout);

// The squads that may meet a box now.
void lookout_gather(struct entities *entities, const fray_box *box, struct squad_set *near);

void lookout_free(struct entity_lookout *lookout);
