#include "match/entity_lookout.h"

#include <math.h>

#include "match/entity_table.h"

typedef struct entity_record *record_pointer;

static void mark(struct entity_lookout *lookout, const struct entity_record *record) {
    if (record_is_active(record)) {
        struct place place = place_of(&record->entity);
        fray_box box = place_box(&place);
        zones_mark(&lookout->zones, record->entity.handle.index, &box);
    }
}

static double mean_width(const struct entities *entities) {
    double sum = 0;
    for (uint32_t i = 1; i < entities->count; i++) {
        sum += entities->records[i]->entity.maxs.x - entities->records[i]->entity.mins.x;
    }
    return sum / entities->count;
}

// A game's unit of length may be anything, so the squares suit its entities and its searches.
void lookout_begin(struct entities *entities) {
    struct entity_lookout *lookout = &entities->lookout;
    lookout->watching = lookout->wanted && entities->count >= ZONES_LEAST_CROWD;
    lookout->wanted = false;
    if (lookout->watching) {
        double side = fmax(lookout->width, mean_width(entities));
        zones_clear(&lookout->zones, entities->count, side > 0 ? side : 1);
        for (uint32_t i = 0; i < entities->count; i++) {
            mark(lookout, entities->records[i]);
        }
    }
}

void lookout_settle(struct entity_lookout *lookout) {
    for (size_t i = 0; i < BUFFER_COUNT(&lookout->handled, record_pointer); i++) {
        record_pointer record = BUFFER_ITEMS(&lookout->handled, record_pointer)[i];
        mark(lookout, record);
        record->handled = false;
    }
    lookout->handled.size = 0;
}

void lookout_end(struct entity_lookout *lookout) {
    lookout_settle(lookout);
    lookout->watching = false;
    lookout->zones.words = 0;
}

void lookout_gather(struct entities *entities, const fray_box *box, struct squad_set *near) {
    struct entity_lookout *lookout = &entities->lookout;
    lookout->wanted = true;
    lookout->width = box->maxs.x - box->mins.x;
    for (size_t i = 0; i < BUFFER_COUNT(&lookout->handled, record_pointer); i++) {
        mark(lookout, BUFFER_ITEMS(&lookout->handled, record_pointer)[i]);
    }
    zones_gather(&lookout->zones, box, entities->count, near);
}

void lookout_free(struct entity_lookout *lookout) {
    buffer_free(&lookout->zones.bits);
    buffer_free(&lookout->handled);
}
