// Finding entities by class, by field and by where they are or were.
#include "match/entity_table.h"

// A search whose names have been looked up.
struct sieve {
    const fray_search *search;
    const struct entity_class *class;
    const struct entity_field *field;
    fray_value value;
    fray_vector vector;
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

static fray_box box_now(const struct entity_record *record) {
    struct place place = place_of(&record->entity);
    return place_box(&place);
}

void entities_search(struct entities *entities, const fray_search *search) {
    struct sieve sieve = {.search = search};
    entities->found.size = 0;
    if (entities_failed(entities) || !prepare_sieve(entities, &sieve, &entities->fray->error)) {
        return;
    }
    uint32_t tick = history_clamp(entities, search->tick);
    const struct place *places = search->rewind ? history_places(entities, tick) : NULL;
    bool placed = search->point || search->box; // The world is not at its origin.
    for (uint32_t i = placed; i < entities->count; i++) {
        struct entity_record *record = entities->records[i];
        if ((places ? history_has(entities, record, tick) : record->presence == PRESENCE_ACTIVE) &&
            (!sieve.class || class_is(record->class, sieve.class)) &&
            (!placed || is_there(search, places ? place_box(&places[i]) : box_now(record))) &&
            (!sieve.field || has_value(entities, &sieve, record))) {
            buffer_append(&entities->found, (const void *)&record, sizeof(struct entity_record *));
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
