// The lookout: spares a search, or a trace in the past, most of a crowd.
//
// Once a tick has had many questions, it draws a chart for each kind that is asked. A chart is a
// set of zones, so it may name too many entities, but never too few. It is no state.
#pragma once

#include "match/entity_field.h"
#include "match/entity_zones.h"

struct entities;

enum {
    LOOKOUT_MAX_CHARTS = 16 // A question of a further kind goes without.
};

// What a chart files entities by.
enum chart_kind {
    CHART_CLASS,
    CHART_FIELD,
    CHART_BOX,
    CHART_PAST, // Its box, and what a trace can meet of it, over a few ticks.
};

struct chart_subject {
    enum chart_kind kind;
    const struct entity_field *field; // For CHART_FIELD.
    uint32_t first_tick;              // For CHART_PAST.
};

struct chart {
    struct chart_subject subject;
    struct zones zones;
};

struct entity_lookout {
    uint32_t questions, chart_count; // Since it last forgot.
    double mean_width;               // Of the entities, when the first chart was drawn.
    struct chart charts[LOOKOUT_MAX_CHARTS];
};

// Begins a question, with every squad. Returns whether the functions below are worth calling.
bool lookout_begin(struct entities *entities, struct squad_set *squads);

// Each takes away squads that cannot have what is wanted.
void lookout_keep_class(struct entities *entities, const struct entity_class *class,
                        struct squad_set *squads);
void lookout_keep_value(struct entities *entities, const struct entity_field *field,
                        const fray_value *value, struct squad_set *squads);
void lookout_keep_holders(struct entities *entities, const struct entity_field *field,
                          fray_handle held, struct squad_set *squads);

// The same for a box: now, or at a past tick unless that is NULL.
void lookout_keep_near(struct entities *entities, const fray_box *box, const uint32_t *tick,
                       struct squad_set *squads);

// These entities may have changed.
void lookout_note(struct entities *entities, struct entity_record *const *records, size_t count);

static inline void lookout_forget(struct entity_lookout *lookout) {
    lookout->questions = lookout->chart_count = 0;
}

void lookout_free(struct entity_lookout *lookout);
