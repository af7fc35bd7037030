// Making, finding and freeing entities by handle.
#include "match/entity_table.h"

#include <stdio.h>

#include "base/memory.h"
#include "match/addons/aftermath.h"
#include "match/addons/shares.h"
#include "match/entity_physics.h"

enum {
    FIRST_CAPACITY = 32,
    SPARE_TEXT_BYTES = 1024,
    MAX_TEXT_BYTES = 32 << 20,
    TEXT_OVERHEAD = 16, // An arena rounds sizes up.
};

struct entities *entities_of(fray_context *fray, const char *function) {
    if (!fray->setup.rules->entities) {
        fray_fail(fray, "%s needs the capability \"entities\"", function);
    } else if (!fray->entities) {
        fray_fail(fray, "%s cannot be called from %s", function, call_name(fray->call));
    }
    return fray->entities;
}

struct entities *entities_to_change(fray_context *fray, const char *function) {
    struct entities *entities = entities_of(fray, function);
    return entities && context_permit(fray, CHANGING_CALLS, function) ? entities : NULL;
}

void entities_enter(struct entities *entities, const fray_level *level) {
    entities->level = level;
    entities->in_3d = level && level->part_count > 0;
    loans_distrust(entities);
}

struct entity_record *entities_grow(struct entities *entities) {
    if (entities->count == entities->capacity) {
        entities->capacity = entities->capacity ? entities->capacity * 2 : FIRST_CAPACITY;
        entities->records = (struct entity_record **)memory_resize(
            (void *)entities->records, entities->capacity * sizeof(struct entity_record *));
    }
    struct entity_record *record = memory_zeroed(entities->rules->record_size);
    record->entity.handle.index = entities->count;
    entities->records[entities->count++] = record;
    return record;
}

void entities_fill(struct entities *entities, struct entity_record *record,
                   const struct entity_class *class, uint32_t generation) {
    fray_handle handle = {record->entity.handle.index, generation};
    memcpy(record, class->pattern, entities->rules->record_size);
    record->class = class;
    record->presence = PRESENCE_WAITING;
    record->entity.handle = handle;
    record->entity.class_name = class->name;
    record->entity.data = record->data;
    record->entity.since = (int)entities->fray->tick;
    if (handle.index <= (uint32_t)entities->fray->setup.seat_count) {
        record->entity.seat = (int)handle.index;
    }
    snprintf(record->id, sizeof record->id, "@%u.%u", handle.index, handle.generation);
    addons_rehook(entities->fray->addons, record);
}

const struct entity_class *entities_find_class(const struct entities *entities, const char *name,
                                               struct error *error) {
    const struct entity_class *class = addons_find_class(entities->fray->addons, name);
    return class ? class : class_find(entities->rules, name, error);
}

struct entity_record *entities_make(struct entities *entities, const struct entity_class *class) {
    while (entities->first_free < entities->count &&
           entities->records[entities->first_free]->presence != PRESENCE_FREE) {
        entities->first_free++;
    }
    fray_context *fray = entities->fray;
    size_t most = share_of(fray, ENTITY_MAX_COUNT);
    if (entities->first_free >= most) {
        fray_fail(fray, "%s %zu entities; is there a %s that is never removed?",
                  script_is_acting(fray) ? "scripts may fill a match up to" : "a match may have",
                  most, class->name);
        return NULL;
    }
    if (fray->addons) {
        aftermath_note_maker(fray->addons, entities->first_free);
    }
    struct entity_record *record = entities->first_free < entities->count
                                       ? entities->records[entities->first_free]
                                       : entities_grow(entities);
    entities_fill(entities, record, class, record->entity.handle.generation + 1);
    return record;
}

bool entities_prepare(struct entities *entities, struct entity_record *record) {
    bool wanted = true;
    if (entities->game->prepare && !entities_failed(entities)) {
        wanted = entities->game->prepare(entities->fray, entities->state,
                                         entities_lend(entities, record));
        addons_pardon(entities->fray);
    }
    return wanted && record->presence == PRESENCE_WAITING;
}

void entities_activate(struct entities *entities, struct entity_record *record) {
    record->presence = PRESENCE_ACTIVE;
    entities_lend(entities, record);
    if (entities->in_3d && record->entity.part > 0) { // As one from the level has its box by now.
        physics_fit_box(entities, &record->entity);
    }
    entities_behave(entities, (struct deed){ON_SPAWN, .self = record});
    record->linked = record->entity.origin;
    if (entities->in_3d) {
        physics_fit_box(entities, entities_lend(entities, record));
    }
}

void entities_retire(struct entities *entities, struct entity_record *record) {
    if (record->presence >= PRESENCE_WAITING && !record->leaving) {
        record->leaving = true;
        entities_behave(entities, (struct deed){ON_FREE, .self = record});
        addons_forget(entities->fray->addons, record->entity.handle);
        record->presence = PRESENCE_RETIRED;
        entities_lend(entities, record);
    }
}

void entities_abandon(struct entities *entities, struct entity_record *record) {
    if (record->presence == PRESENCE_WAITING) {
        addons_forget(entities->fray->addons, record->entity.handle);
        record->presence = PRESENCE_RETIRED;
    }
}

// What a game gets after a mistake, so that it can go on until its call returns.
static fray_entity *stand_in(fray_context *fray) {
    const struct entity_rules *rules = fray->setup.rules->entities;
    struct entity_record *record =
        fray_scratch(fray, sizeof *record + (rules ? rules->data_size : ENTITY_MAX_DATA_SIZE));
    record->entity = (fray_entity){.class_name = "", .data = record->data};
    return &record->entity;
}

bool fray_entity_exists(const fray_context *fray, fray_handle handle) {
    return fray->entities && entities_resolve(fray->entities, handle);
}

fray_entity *fray_entity_get(fray_context *fray, fray_handle handle) {
    struct entities *entities = entities_of(fray, "fray_entity_get");
    struct entity_record *record = entities ? entities_resolve(entities, handle) : NULL;
    if (record) {
        return entities_lend(entities, record);
    }
    if (handle.generation == 0) {
        fray_fail(fray, "the handle names no entity");
    }
    fray_fail(fray, "entity %u.%u has been removed; ask fray_entity_exists first", handle.index,
              handle.generation);
    return stand_in(fray);
}

fray_entity *fray_world(fray_context *fray) {
    struct entities *entities = entities_of(fray, "world");
    return entities ? entities_lend(entities, entities->records[0]) : stand_in(fray);
}

fray_entity *fray_player(fray_context *fray, int seat) {
    struct entities *entities = entities_of(fray, "player");
    return entities && context_check_seat(fray, seat)
               ? entities_lend(entities, entities->records[seat])
               : stand_in(fray);
}

fray_entity *fray_entity_create(fray_context *fray, const char *class_name) {
    struct entities *entities = entities_to_change(fray, "spawn");
    const struct entity_class *class =
        entities ? entities_find_class(entities, class_name ? class_name : "", &fray->error) : NULL;
    if (class && class_is_built_in(class)) {
        fray_fail(fray, "only the engine makes a %s", class->name);
        class = NULL;
    }
    struct entity_record *record = class ? entities_make(entities, class) : NULL;
    return record ? &record->entity : stand_in(fray);
}

// Whether the game may spawn or remove it.
static bool check_own(struct entities *entities, const fray_entity *entity, const char *verb) {
    if (!entity || !entities_resolve(entities, entity->handle)) {
        fray_fail(entities->fray, "cannot %s an entity that has been removed", verb);
    } else if (entity->handle.index <= (uint32_t)entities->fray->setup.seat_count) {
        fray_fail(entities->fray, "cannot %s a %s: the engine does that", verb, entity->class_name);
    }
    return !entities_failed(entities);
}

bool fray_entity_spawn(fray_context *fray, fray_entity *entity) {
    struct entities *entities = entities_to_change(fray, "spawn");
    if (!entities || !check_own(entities, entity, "spawn")) {
        return false;
    }
    struct entity_record *record = record_of(entity);
    if (record->presence == PRESENCE_ACTIVE) {
        fray_fail(fray, "this %s has been spawned already", entity->class_name);
    } else if (entities_prepare(entities, record)) {
        entities_activate(entities, record);
    } else {
        entities_retire(entities, record);
    }
    return record->presence == PRESENCE_ACTIVE;
}

void fray_entity_remove(fray_context *fray, fray_entity *entity) {
    struct entities *entities = entities_to_change(fray, "remove");
    if (entities && check_own(entities, entity, "remove")) {
        entities_retire(entities, record_of(entity));
    }
}

const char *fray_entity_text(fray_context *fray, const char *text) {
    struct entities *entities = entities_of(fray, "fray_entity_text");
    size_t size = text ? strlen(text) : 0;
    if (!entities || !text) {
        return NULL;
    }
    if (entities->text_bytes + size > MAX_TEXT_BYTES) {
        fray_fail(fray, "entities may hold %d MiB of text", MAX_TEXT_BYTES >> 20);
        return "";
    }
    entities->text_bytes += size + TEXT_OVERHEAD;
    return arena_copy(&entities->texts, text, size);
}

// Returns the room that they take.
static size_t move_texts(struct entities *entities, struct arena *arena) {
    size_t bytes = 0;
    for (const struct entity_field *field = entities->rules->fields; field->name; field++) {
        bool held = field->kind == FIELD_STRING && !(field->traits & TRAIT_ALIAS);
        for (uint32_t i = 0; held && i < entities->count; i++) {
            const struct entity_record *record = entities->records[i];
            const char **text = &FIELD_AS(const char *, field, record);
            if (record->presence >= PRESENCE_WAITING && *text &&
                *text != FIELD_AS(const char *, field, record->class->pattern)) {
                bytes += strlen(*text) + TEXT_OVERHEAD;
                *text = arena_string(arena, *text);
            }
        }
    }
    return bytes;
}

void entities_sweep_texts(struct entities *entities) {
    if (entities->text_bytes > 2 * entities->held_text_bytes + SPARE_TEXT_BYTES) {
        move_texts(entities, &entities->fray->scratch);
        arena_reset(&entities->texts);
        entities->text_bytes = entities->held_text_bytes = move_texts(entities, &entities->texts);
    }
}
