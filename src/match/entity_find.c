// Finding entities by class, by field and by where they are or were.
#include "match/entity_table.h"

// More than a distance is rounded by.
static const double SPARE_REACH = 1e-6;

// A search whose names have been looked up.
struct sieve {
    const fray_search *search;
    const struct entity_class *class;
    const struct entity_field *field;
    fray_value value;
    fray_vector vector;
    bool past;
    uint32_t tick; // If so.
};

static bool prepare_sieve(const struct entities *entities, struct sieve *sieve,
                          struct error *error) {
    const fray_search *search = sieve->search;
    if (search->class_name) {
        sieve->class = entities_find_class(entities, search->class_name, error);
        if (!sieve->class) {
            return false;
        }
    }
    if (!(search->radius >= 0) || (search->radius > 0 && !search->point)) {
        return error_set(error, ERROR_GAME, "a radius must be 0 or more, and needs a point");
    }
    if (!search->field) {
        return true;
    }
    sieve->field = field_require(entities->rules->fields, search->field, error);
    sieve->value = search->value;
    return sieve->field && (sieve->field->kind == FIELD_ENTITY ||
                            field_accept(sieve->field, &sieve->value, &sieve->vector, error));
}

// A field that holds a freed entity holds none.
static bool has_value(const struct entities *entities, const struct sieve *sieve,
                      const struct entity_record *record) {
    const struct entity_field *field = sieve->field;
    if (field->kind == FIELD_ENTITY) {
        fray_handle held = FIELD_AS(fray_handle, field, record);
        return sieve->search->entity.generation ? handle_equal(held, sieve->search->entity)
                                                : !entities_resolve(entities, held);
    }
    if (field_is_vector(field)) {
        return fray_same(field_get_vector(field, record), sieve->vector);
    }
    fray_value value = field_get(field, record);
    return value_equal(&value, &sieve->value);
}

static double gap(double point, double low, double high) {
    if (point < low) {
        return low - point;
    }
    return point <= high ? 0 : point - high;
}

static bool is_there(const fray_search *search, fray_box box) {
    if (search->point) {
        double x = gap(search->point->x, box.mins.x, box.maxs.x);
        double y = gap(search->point->y, box.mins.y, box.maxs.y);
        double z = gap(search->point->z, box.mins.z, box.maxs.z);
        if (!(x * x + y * y + z * z <= search->radius * search->radius)) {
            return false;
        }
    }
    return !search->box || boxes_meet(&box, search->box);
}

static fray_box box_then(struct entities *entities, const struct sieve *sieve,
                         const struct entity_record *record) {
    if (sieve->past) {
        return place_box(history_place(entities, record, sieve->tick));
    }
    struct place place = place_of(&record->entity);
    return place_box(&place);
}

static void sift(struct entities *entities, const struct sieve *sieve, uint32_t index) {
    struct entity_record *record = entities->records[index];
    bool placed = sieve->search->point || sieve->search->box;
    if ((sieve->past ? history_has(&entities->history, record, sieve->tick)
                     : record_is_active(record)) &&
        (!sieve->class || class_is(record->class, sieve->class)) &&
        (!placed || (index > 0 && // The world is not at its origin.
                     is_there(sieve->search, box_then(entities, sieve, record)))) &&
        (!sieve->field || has_value(entities, sieve, record))) {
        buffer_append(&entities->found, (const void *)&record, sizeof(struct entity_record *));
    }
}

// The engine sets some of its own numbers, such as `next_think`, without a loan.
static bool can_be_charted(const struct entity_field *field) {
    return !field_is_vector(field) &&
           (field->offset >= sizeof(fray_entity) || field->kind == FIELD_STRING ||
            field->offset == offsetof(fray_entity, owner));
}

static void narrow(struct entities *entities, const struct sieve *sieve, struct squad_set *squads) {
    const fray_search *search = sieve->search;
    if (sieve->class) {
        lookout_keep_class(entities, sieve->class, squads);
    }
    if (sieve->field && can_be_charted(sieve->field)) {
        if (sieve->field->kind != FIELD_ENTITY) {
            lookout_keep_value(entities, sieve->field, &sieve->value, squads);
        } else if (search->entity.generation) {
            lookout_keep_holders(entities, sieve->field, search->entity, squads);
        }
    }
    if (search->point || search->box) {
        fray_box reach = search->point ? box_grown((fray_box){*search->point, *search->point},
                                                   search->radius + SPARE_REACH)
                                       : *search->box;
        lookout_keep_near(entities, &reach, sieve->past ? &sieve->tick : NULL, squads);
    }
}

void entities_search(struct entities *entities, const fray_search *search) {
    struct sieve sieve = {.search = search, .tick = history_clamp(entities, search->tick)};
    entities->found.size = 0;
    if (entities_failed(entities) || !prepare_sieve(entities, &sieve, &entities->fray->error)) {
        return;
    }
    sieve.past = search->rewind && !history_is_present(&entities->history, sieve.tick);
    struct squad_set squads;
    if (lookout_begin(entities, &squads)) {
        narrow(entities, &sieve, &squads);
    }
    for (uint32_t squad; squad_set_take(&squads, &squad);) {
        uint32_t first = squad * SQUAD_SIZE;
        for (uint32_t i = first; i < first + SQUAD_SIZE && i < entities->count; i++) {
            sift(entities, &sieve, i);
        }
    }
}

fray_found fray_find(fray_context *fray, const fray_search *search) {
    struct entities *entities = entities_of(fray, "find");
    if (!entities) {
        return (fray_found){0};
    }
    entities_search(entities, search);
    fray_found found = {(fray_entity **)fray_scratch(fray, entities->found.size),
                        (uint32_t)BUFFER_COUNT(&entities->found, struct entity_record *)};
    for (uint32_t i = 0; i < found.count; i++) {
        found.entities[i] =
            entities_lend(entities, BUFFER_ITEMS(&entities->found, struct entity_record *)[i]);
    }
    return found;
}
