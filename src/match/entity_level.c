// From a level's objects to entities.
#include "match/entity_level.h"

#include "match/entity_traits.h"
#include "match/mod_levels.h"

// NULL if a level cannot have an entity of that class.
static const struct entity_class *find_class(const struct entities *entities, const char *name) {
    const struct entity_class *class = entities_find_class(entities, name, NULL);
    return class && !class_is_built_in(class) ? class : NULL;
}

// Warns of an object that is left out, and of all later ones of its class.
static void warn_of_class(const struct placing *placing, uint32_t first, bool *warned) {
    const fray_level *level = placing->level;
    const char *name = level->objects[first].class_name;
    uint32_t count = 0;
    for (uint32_t i = first; i < level->object_count; i++) {
        if (!warned[i] && strcmp(level->objects[i].class_name, name) == 0) {
            warned[i] = true;
            count++;
        }
    }
    struct error why;
    if (class_find(placing->entities->rules, name, &why)) {
        error_set(&why, ERROR_VALUE, "only the engine makes a %s", name);
    } else if (placing->entities->in_3d) { // It is likelier another game's class than a slip.
        error_set(&why, ERROR_VALUE, "the game has no class '%.80s'", name);
    }
    fray_log(placing->entities->fray, "warning: %s: %u %s left out, as %s", level->name, count,
             count == 1 ? "object is" : "objects are", why.message);
}

static void make_entities(const struct placing *placing) {
    struct entities *entities = placing->entities;
    const fray_level *level = placing->level;
    bool *warned = ARENA_ARRAY(&entities->fray->scratch, bool, level->object_count);
    for (uint32_t i = 0; i < level->object_count && !entities_failed(entities); i++) {
        const char *name = level->objects[i].class_name;
        const struct entity_class *class = find_class(entities, name);
        if (class) {
            placing->records[i] = entities_make(entities, class);
        } else if (name[0] && !warned[i] && !map_class_is_unused(entities, name)) {
            warn_of_class(placing, i, warned);
        }
    }
}

// A class's own look wins over the editor's.
static void take_object(fray_entity *entity, const fray_level_object *object) {
    entity->origin = fray_add(object->position, fray_times(object->size, 0.5));
    if (!fray_same(object->size, (fray_vector){0})) {
        entity_set_size(entity, object->size);
    }
    entity->name = object->name[0] ? object->name : entity->name;
    entity->angles.y = object->rotation != 0 ? object->rotation : entity->angles.y;
    entity->visible = entity->visible && object->visible;
    if (!entity->sprite && !entity->text && !entity->shape && (object->region || object->text)) {
        entity->region = object->region;
        entity->text = object->text;
        entity->color = entity->color ? entity->color : object->color;
        entity->layer = entity->layer ? entity->layer : object->layer;
    }
}

static const char *digits_of(const struct placing *placing, uint32_t id) {
    return arena_format(&placing->entities->fray->scratch, "%u", id);
}

static void name_referents(const struct placing *placing) {
    for (uint32_t i = 0; i < placing->level->object_count; i++) {
        const fray_level_object *object = &placing->level->objects[i];
        if (placing->records[i]) {
            names_add(placing->referents,
                      placing->entities->in_3d ? object->name : digits_of(placing, object->id),
                      placing->records[i], &placing->entities->fray->scratch);
        }
    }
}

static bool point_at_object(const struct placing *placing, uint32_t id, fray_handle *handle,
                            struct error *error) {
    const struct entity_record *named = names_find(placing->referents, digits_of(placing, id));
    if (named) {
        *handle = named->entity.handle;
    }
    return named || id == 0 ||
           error_set(error, ERROR_VALUE, "object %u is no entity; give it a class", id);
}

// A tile says that it is solid with a bool, and an object that is made of it inherits that.
static bool take_property(const struct placing *placing, struct entity_record *record,
                          const fray_property *property, struct error *error) {
    const struct entity_field *field =
        field_require(placing->entities->rules->fields, property->name, error);
    if (!field) {
        return false;
    }
    if (field->kind == FIELD_ENTITY && property->kind == FRAY_PROPERTY_OBJECT) {
        return point_at_object(placing, (uint32_t)property->number,
                               &FIELD_AS(fray_handle, field, record), error) ||
               error_prefix(error, "%s: ", field->name);
    }
    if (field->offset == offsetof(fray_entity, solid) && property->kind == FRAY_PROPERTY_BOOL) {
        record->entity.solid = property->number != 0 ? FRAY_SOLID_BOX : FRAY_SOLID_NOT;
        return true;
    }
    if (property->kind == FRAY_PROPERTY_RECORD) {
        return error_set(error, ERROR_VALUE, "%s: a field cannot hold a class of properties",
                         field->name);
    }
    return field_set_text(field, record, property->text, &placing->entities->fray->scratch, error);
}

static bool take_properties(const struct placing *placing, uint32_t place, struct error *error) {
    const fray_level_object *object = &placing->level->objects[place];
    struct entity_record *record = placing->records[place];
    bool taken =
        traits_take_properties(placing->entities->fray, &record->entity, object->properties, error);
    for (uint32_t i = 0; taken && i < object->properties.count; i++) {
        const fray_property *property = &object->properties.items[i];
        taken = traits_find(placing->entities->rules, property->name) >= 0 ||
                addons_own_key(placing->entities->rules, property->name) ||
                take_property(placing, record, property, error);
    }
    return taken || error_prefix(error, "%s: object %u, a %s: ", placing->level->name, object->id,
                                 object->class_name);
}

// A map may have properties that are no fields, for the game to read from the level.
static bool describe_world(const struct placing *placing, struct error *error) {
    const struct entities *entities = placing->entities;
    fray_properties properties = placing->level->properties;
    for (uint32_t i = 0; i < properties.count; i++) {
        if (field_find(entities->rules->fields, properties.items[i].name) &&
            !take_property(placing, entities->records[0], &properties.items[i], error)) {
            return error_prefix(error, "%s: the map's properties: ", placing->level->name);
        }
    }
    return true;
}

// A mod may have brought the level, or have changed its classes, and must not end a room.
static void pardon_properties(struct entities *entities) {
    fray_context *fray = entities->fray;
    entities_pardon_level(entities);
    if (entities_failed(entities) && fray->error.code == ERROR_VALUE &&
        rules_have_mods(fray->setup.rules) && !fray->setup.rehearsal &&
        !fray->setup.scripts.ranked) {
        fray_log(fray, "warning: %s", fray->error.message);
        fray->error.code = ERROR_NONE;
    }
}

// A script may have chosen the level, or its classes. A rehearsal is there to find such mistakes.
void entities_pardon_level(struct entities *entities) {
    if (!entities->fray->setup.rehearsal) {
        addons_pardon(entities->fray);
    }
}

// All are made before any has its properties, which may point to a later one.
const fray_handle *entities_place_level(struct entities *entities) {
    struct arena *scratch = &entities->fray->scratch;
    const fray_level *level = entities->level;
    uint32_t count = level ? level->object_count : 0;
    fray_handle *handles = ARENA_ARRAY(scratch, fray_handle, count + 1);
    struct placing placing = {entities, level, ARENA_ARRAY(scratch, struct entity_record *, count),
                              &(struct names){0}};
    if (!level || entities_failed(entities)) {
        return handles;
    }
    make_entities(&placing);
    name_referents(&placing);
    entities_pardon_level(entities);
    if (entities->in_3d) {
        map_describe_world(&placing);
    } else if (!entities_failed(entities)) {
        describe_world(&placing, &entities->fray->error);
    }
    pardon_properties(entities);
    for (uint32_t i = 0, placed = 0; i < count && !entities_failed(entities); i++) {
        if (!placing.records[i]) {
            continue;
        }
        handles[placed++] = placing.records[i]->entity.handle;
        addons_attach(entities->fray->addons, placing.records[i], &level->objects[i]);
        if (entities->in_3d) {
            map_take_object(&placing, i);
        } else {
            take_object(&placing.records[i]->entity, &level->objects[i]);
            take_properties(&placing, i, &entities->fray->error);
        }
        pardon_properties(entities);
    }
    return handles;
}
