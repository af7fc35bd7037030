// From a 3D level's objects to entities. Real maps are sloppy, so nothing in one is a mistake.
#include "match/entity_level.h"

#include <ctype.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "match/entity_traits.h"

enum {
    ANGLE_UP = -1,
    ANGLE_DOWN = -2,
};

static bool matches_any(const char *name, const char *const *patterns) {
    while (*patterns && fnmatch(*patterns, name, FNM_CASEFOLD) != 0) {
        patterns++;
    }
    return *patterns;
}

static bool class_is_for_tools(const char *name) {
    return matches_any(name, FRAY_STRINGS("light*", "_*", "info_null", "misc_model", "func_group",
                                          "func_detail*", "func_areaportal", "func_viscluster"));
}

bool map_class_is_unused(const struct entities *entities, const char *name) {
    const char *const *unused = entities->game->unused_classes;
    return (unused && matches_any(name, unused)) || (entities->in_3d && class_is_for_tools(name));
}

// Returns whether the key is there, and begins with that many numbers.
static bool read_numbers(const fray_level_object *object, const char *key, double *numbers,
                         int count) {
    const fray_property *property = fray_find_property(object->properties, key);
    const char *next = property ? property->text : "";
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(next, &end);
        if (end == next || !(fabs(numbers[i]) <= ENTITY_MAX_LENGTH)) {
            return false;
        }
        next = end;
    }
    return true;
}

// Returns false if it has none. Sets `vertical` for the two yaws that stand for up and down.
static bool read_angles(const fray_level_object *object, fray_vector *angles, bool *vertical) {
    double axes[3];
    bool whole = read_numbers(object, "angles", axes, 3) || read_numbers(object, "mangle", axes, 3);
    if (!whole && !read_numbers(object, "angle", &axes[1], 1)) {
        return false;
    }
    *angles = whole ? (fray_vector){axes[0], axes[1], axes[2]} : (fray_vector){0, axes[1], 0};
    *vertical = angles->x == 0 && angles->z == 0 && (axes[1] == ANGLE_UP || axes[1] == ANGLE_DOWN);
    return true;
}

const fray_level_object *fray_entity_object(fray_context *fray, const fray_entity *entity) {
    const struct entities *entities = entities_of(fray, "level_object");
    uint32_t number = entities && entities->in_3d ? record_of(entity)->object : 0;
    return number > 0 && number <= entities->level->object_count
               ? &entities->level->objects[number - 1]
               : NULL;
}

fray_vector fray_entity_direction(fray_context *fray, const fray_entity *entity) {
    const fray_level_object *object = fray_entity_object(fray, entity);
    fray_vector angles = entity->angles;
    bool vertical = false;
    if (object && read_angles(object, &angles, &vertical) && vertical) {
        return (fray_vector){0, 0, angles.y == ANGLE_UP ? 1 : -1};
    }
    return fray_axes_of(angles).forward;
}

// An object names another by its `targetname`.
static bool point_at_name(const struct placing *placing, const struct entity_field *field,
                          struct entity_record *record, const char *name, struct error *error) {
    const struct entity_record *named = names_find(placing->referents, name);
    if (!named) {
        return error_set(error, ERROR_VALUE, "%s: no entity is named '%.80s'", field->name, name);
    }
    FIELD_AS(fray_handle, field, record) = named->entity.handle;
    return true;
}

static bool set_field(const struct placing *placing, const struct entity_field *field,
                      struct entity_record *record, const char *text, struct error *error) {
    fray_context *fray = placing->entities->fray;
    char *end;
    double number = strtod(text, &end);
    if (field->kind == FIELD_ENTITY) {
        return point_at_name(placing, field, record, text, error);
    }
    if ((field->kind == FIELD_INT || field->kind == FIELD_FLOAT) && !*end && isfinite(number)) {
        return field_set(field, record, value_of_number(number),
                         error); // Such as "1.000", or ".5".
    }
    text = field->kind == FIELD_STRING ? fray_entity_text(fray, text) : text;
    return field_set_text(field, record, text, &fray->scratch, error);
}

// These keys have been taken already, or mean something else to the tools that make maps. In Quake
// III, a `team` is a name that joins doors or items.
static bool is_for_tools(const fray_level_object *object, const char *key, const char *text) {
    return matches_any(key, FRAY_STRINGS("origin", "angles", "rotation", "part")) ||
           (strcmp(key, "model") == 0 && text[0] == '*') ||
           (strcmp(key, "team") == 0 && text[strspn(text, "0123456789")]) ||
           (class_is_for_tools(object->class_name) &&
            matches_any(key, FRAY_STRINGS("light", "color", "scale")));
}

// In lower case, and without spaces around its value.
static fray_property tidy(const fray_property *property, struct arena *arena) {
    char *name = arena_string(arena, property->name);
    for (char *letter = name; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    const char *text = property->text + strspn(property->text, " \t");
    size_t size = strlen(text);
    while (size > 0 && strchr(" \t", text[size - 1])) {
        size--;
    }
    return (fray_property){name, .text = arena_copy(arena, text, size)};
}

static void warn(const struct placing *placing, const fray_level_object *object,
                 const struct error *why) {
    fray_context *fray = placing->entities->fray;
    const char *level = placing->level->name;
    const char *place = "";
    if (object->id) {
        place = arena_format(&fray->scratch, text_ends_with(level, ".bsp") ? ", entity %u" : ":%u",
                             object->id);
    }
    fray_log(fray, "warning: %s%s: a key of this %s is skipped: %s", level, place,
             object->class_name, why->message);
}

// Each trait is tried alone first, so that a bad one does not take the others with it.
static void take_keys(const struct placing *placing, const fray_level_object *object,
                      const struct entity_field *fields, struct entity_record *record) {
    fray_context *fray = placing->entities->fray;
    const struct entity_rules *rules = placing->entities->rules;
    fray_property *traits = ARENA_ARRAY(&fray->scratch, fray_property, object->properties.count);
    uint32_t trait_count = 0;
    struct error why;
    for (uint32_t i = 0; i < object->properties.count; i++) {
        const char *typed = object->properties.items[i].name;
        fray_property key = tidy(&object->properties.items[i], &fray->scratch);
        key.name = field_find(fields, typed) || traits_find(rules, typed) >= 0 ? typed : key.name;
        const struct entity_field *field = field_find(fields, key.name);
        bool taken = true;
        if (key.text[0] && traits_find(rules, key.name) >= 0) {
            taken = traits_take_properties(fray, &record->entity, (fray_properties){&key, 1}, &why);
            traits[trait_count] = key;
            trait_count += taken;
        } else if (key.text[0] && field && !is_for_tools(object, key.name, key.text)) {
            taken = set_field(placing, field, record, key.text, &why);
        }
        if (!taken && !entities_failed(placing->entities)) {
            warn(placing, object, &why);
        }
    }
    traits_take_properties(fray, &record->entity, (fray_properties){traits, trait_count}, &why);
}

// The engine's fields are left out: a worldspawn's `light` or `gravity` means something else.
void map_describe_world(const struct placing *placing) {
    fray_level_object world = {.class_name = "worldspawn",
                               .properties = placing->level->properties};
    take_keys(placing, &world, placing->entities->rules->declared, placing->entities->records[0]);
}

void map_take_object(const struct placing *placing, uint32_t place) {
    const fray_level_object *object = &placing->level->objects[place];
    struct entity_record *record = placing->records[place];
    fray_entity *entity = &record->entity;
    fray_vector angles;
    bool vertical;
    record->object = place + 1;
    entity->origin = object->origin;
    entity->name = object->name[0] ? object->name : entity->name;
    if (object->part > 0) {
        entity->part = object->part;
        entity->mins = placing->level->parts[object->part].mins;
        entity->maxs = placing->level->parts[object->part].maxs;
    } else if (read_angles(object, &angles, &vertical) && !vertical) {
        entity->angles = angles;
    }
    take_keys(placing, object, placing->entities->rules->fields, record);
}
