#include "match/entity_lookout.h"

#include <math.h>

#include "base/hash.h"
#include "match/entity_space.h"

enum {
    PLAIN_QUESTIONS = 16, // So few are answered sooner than their charts are drawn.
    LOAN_COST = 8,        // Marking a loan takes about as long as looking at this many entities.
    CHART_TICKS = 4,      // Of the past. A longer trail would put a fast entity in many zones.
    WIDTH_LEEWAY = 4, // A chart serves boxes that are this much wider or narrower than a square.
};

static uint64_t key_of_class(const struct entity_class *class) {
    return hash_bytes(class->name, strlen(class->name));
}

static uint64_t key_of_handle(fray_handle handle) {
    return hash_bytes(&handle, sizeof handle);
}

static uint64_t key_of_value(const fray_value *value) {
    double number = 0;
    if (value->kind == FRAY_STRING) {
        return hash_bytes(value->text, value->count);
    }
    if (value->kind == FRAY_FLOAT) {
        number += value->number; // The sum is never a negative zero.
    } else if (value->kind == FRAY_BOOL) {
        number = value->boolean;
    } else if (value->kind != FRAY_ABSENT) {
        number = value->integer;
    }
    return hash_bytes(&number, sizeof number);
}

static uint64_t key_of_field(const struct entity_field *field, const struct entity_record *record) {
    if (field->kind == FIELD_ENTITY) {
        return key_of_handle(FIELD_AS(fray_handle, field, record));
    }
    fray_value value = field_get(field, record);
    return key_of_value(&value);
}

static void mark_box(struct chart *chart, const fray_entity *entity, fray_box box) {
    zones_mark(&chart->zones, entity->handle.index, &box);
}

// Brushes and meshes may reach beyond their entity's box.
static bool is_shaped(const struct entities *entities, const fray_entity *entity) {
    return entities->in_3d && entity->solid >= FRAY_SOLID_PART;
}

// A trace meets what an entity is now, at the place that it had. So one that was turned may yet
// count as an upright box.
static void mark_past(struct entities *entities, struct chart *chart,
                      const struct entity_record *record) {
    const fray_entity *entity = &record->entity;
    uint32_t first = chart->subject.first_tick;
    struct trail trail = history_trail(&entities->history, record, first + CHART_TICKS - 1);
    do {
        struct place upright = trail.place;
        upright.parts[PLACE_ANGLES] = (fray_vector){0};
        mark_box(chart, entity, box_union(place_box(&trail.place), place_box(&upright)));
        if (is_shaped(entities, entity)) {
            struct obstacle obstacle = entity_obstacle(entities, entity, trail.place);
            mark_box(chart, entity, obstacle_bounds(&obstacle));
        }
    } while (history_step_back(&entities->history, &trail, first));
}

static void mark(struct entities *entities, struct chart *chart,
                 const struct entity_record *record) {
    const fray_entity *entity = &record->entity;
    if (!record_is_active(record)) {
        return;
    }
    if (chart->subject.kind == CHART_CLASS) {
        for (const struct entity_class *class = record->class; class; class = class->parent) {
            zones_mark_key(&chart->zones, entity->handle.index, key_of_class(class));
        }
    } else if (chart->subject.kind == CHART_FIELD) {
        zones_mark_key(&chart->zones, entity->handle.index,
                       key_of_field(chart->subject.field, record));
    } else if (chart->subject.kind == CHART_BOX) {
        struct place place = place_of(entity);
        mark_box(chart, entity, place_box(&place));
    } else {
        mark_past(entities, chart, record);
    }
}

static void draw(struct entities *entities, struct chart *chart, double side) {
    zones_clear(&chart->zones, entities->count, side);
    for (uint32_t i = 0; i < entities->count; i++) {
        mark(entities, chart, entities->records[i]);
    }
}

void lookout_note(struct entities *entities, struct entity_record *const *records, size_t count) {
    struct entity_lookout *lookout = &entities->lookout;
    for (struct chart *chart = lookout->charts; chart < lookout->charts + lookout->chart_count;
         chart++) {
        for (size_t i = 0; i < count; i++) {
            if (chart->subject.kind != CHART_PAST || is_shaped(entities, &records[i]->entity)) {
                mark(entities, chart, records[i]);
            }
        }
        if (zones_wear(&chart->zones, count, entities->count)) {
            draw(entities, chart, chart->zones.side);
        }
    }
}

static double mean_width(const struct entities *entities) {
    double sum = 0;
    for (uint32_t i = 1; i < entities->count; i++) {
        sum += entities->records[i]->entity.maxs.x - entities->records[i]->entity.mins.x;
    }
    return sum / entities->count;
}

bool lookout_begin(struct entities *entities, struct squad_set *squads) {
    struct entity_lookout *lookout = &entities->lookout;
    size_t loans = loans_count(&entities->loans);
    squad_set_fill(squads, entities->count);
    if (entities->count < ZONES_LEAST_CROWD || loans * LOAN_COST > entities->count) {
        return false;
    }
    if (lookout->questions < PLAIN_QUESTIONS) {
        lookout->questions++;
        return false;
    }
    if (lookout->chart_count == 0) {
        lookout->mean_width = mean_width(entities);
    }
    lookout_note(entities, loans_list(&entities->loans), loans);
    return true;
}

static bool is_same_subject(struct chart_subject first, struct chart_subject second) {
    return first.kind == second.kind && first.field == second.field &&
           first.first_tick == second.first_tick;
}

// Returns zones that name everything if there is no room for another chart.
static const struct zones *zones_for(struct entities *entities, struct chart_subject subject,
                                     double side) {
    static const struct zones BLANK;
    struct entity_lookout *lookout = &entities->lookout;
    struct chart *chart = lookout->charts;
    for (; chart < lookout->charts + lookout->chart_count; chart++) {
        if (is_same_subject(chart->subject, subject) && side <= chart->zones.side * WIDTH_LEEWAY &&
            chart->zones.side <= side * WIDTH_LEEWAY) {
            return &chart->zones;
        }
    }
    if (lookout->chart_count == LOOKOUT_MAX_CHARTS) {
        return &BLANK;
    }
    lookout->chart_count++;
    chart->subject = subject;
    draw(entities, chart, side);
    return &chart->zones;
}

static void keep_key(struct entities *entities, struct chart_subject subject, uint64_t key,
                     struct squad_set *squads) {
    zones_keep_key(zones_for(entities, subject, 1), key, squads);
}

void lookout_keep_class(struct entities *entities, const struct entity_class *class,
                        struct squad_set *squads) {
    keep_key(entities, (struct chart_subject){.kind = CHART_CLASS}, key_of_class(class), squads);
}

void lookout_keep_value(struct entities *entities, const struct entity_field *field,
                        const fray_value *value, struct squad_set *squads) {
    keep_key(entities, (struct chart_subject){CHART_FIELD, .field = field}, key_of_value(value),
             squads);
}

void lookout_keep_holders(struct entities *entities, const struct entity_field *field,
                          fray_handle held, struct squad_set *squads) {
    keep_key(entities, (struct chart_subject){CHART_FIELD, .field = field}, key_of_handle(held),
             squads);
}

// A game's unit of length may be anything, so the squares suit its entities and its questions.
void lookout_keep_near(struct entities *entities, const fray_box *box, const uint32_t *tick,
                       struct squad_set *squads) {
    struct chart_subject subject = {.kind = CHART_BOX};
    if (tick) {
        subject = (struct chart_subject){CHART_PAST, .first_tick = *tick - *tick % CHART_TICKS};
    }
    fray_vector size = fray_subtract(box->maxs, box->mins);
    double side = fmax(fmax(size.x, size.y), entities->lookout.mean_width);
    zones_keep_near(zones_for(entities, subject, side > 0 ? side : 1), box, squads);
}

void lookout_free(struct entity_lookout *lookout) {
    for (int i = 0; i < LOOKOUT_MAX_CHARTS; i++) {
        buffer_free(&lookout->charts[i].zones.bits);
    }
}
