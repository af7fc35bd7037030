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
    uint32_t tick;
    const struct place *places; // At that tick, or NULL for the present.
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

static void sift(struct entities *entities, const struct sieve *sieve, uint32_t index) {
    struct entity_record *record = entities->records[index];
    const struct place *places = sieve->places;
    bool placed = sieve->search->point || sieve->search->box;
    if ((places ? history_has(entities, record, sieve->tick) : record_is_active(record)) &&
        (!sieve->class || class_is(record->class, sieve->class)) &&
        (!placed ||
         (index > 0 && // The world is not at its origin.
          is_there(sieve->search, places ? place_box(&places[index]) : box_now(record)))) &&
        (!sieve->field || has_value(entities, sieve, record))) {
        buffer_append(&entities->found, (const void *)&record, sizeof(struct entity_record *));
    }
}

static void sift_nearby(struct entities *entities, const struct sieve *sieve) {
    const fray_search *search = sieve->search;
    fray_box reach = search->point ? box_grown((fray_box){*search->point, *search->point},
                                               search->radius + SPARE_REACH)
                                   : *search->box;
    struct squad_set near;
    lookout_gather(entities, &reach, &near);
    for (uint32_t word = 0; word < squad_words_for(entities->count); word++) {
        for (uint64_t rest = near.words[word]; rest; rest &= rest - 1) {
            uint32_t first = (word * SQUADS_IN_WORD + (uint32_t)__builtin_ctzll(rest)) * SQUAD_SIZE;
            for (uint32_t i = first; i < first + SQUAD_SIZE && i < entities->count; i++) {
                sift(entities, sieve, i);
            }
        }
    }
}

void entities_search(struct entities *entities, const fray_search *search) {
    struct sieve sieve = {.search = search};
    entities->found.size = 0;
    if (entities_failed(entities) || !prepare_sieve(entities, &sieve, &entities->fray->error)) {
        return;
    }
    sieve.tick = history_clamp(entities, search->tick);
    sieve.places = search->rewind ? history_places(entities, sieve.tick) : NULL;
    if (!sieve.places && (search->point || search->box)) {
        sift_nearby(entities, &sieve);
        return;
    }
    for (uint32_t i = 0; i < entities->count; i++) {
        sift(entities, &sieve, i);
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
