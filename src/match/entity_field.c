#include "match/entity_field.h"

#include <ctype.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

#include "base/spelling.h"
#include "scene/draw.h"
#include "schema/value_json.h"

enum {
    AXIS_COUNT = 3
};

size_t field_size(enum field_kind kind) {
    static const size_t SIZES[] = {
        [FIELD_BOOL] = sizeof(bool),          [FIELD_INT] = sizeof(int32_t),
        [FIELD_FLOAT] = sizeof(double),       [FIELD_STRING] = sizeof(const char *),
        [FIELD_ENUM] = sizeof(int32_t),       [FIELD_VECTOR] = sizeof(fray_vector),
        [FIELD_ENTITY] = sizeof(fray_handle), [FIELD_SIZE] = sizeof(fray_vector),
    };
    return SIZES[kind];
}

const struct entity_field *field_find(const struct entity_field *fields, const char *name) {
    for (; fields->name; fields++) {
        if (fields->name[0] == name[0] && strcmp(fields->name, name) == 0) {
            return fields;
        }
    }
    return NULL;
}

static bool differs_only_in_style(const char *typed, const char *name) {
    for (;; typed++, name++) {
        typed += strspn(typed, "_");
        name += strspn(name, "_");
        if (!*typed || tolower((unsigned char)*typed) != tolower((unsigned char)*name)) {
            return !*typed && !*name;
        }
    }
}

const struct entity_field *field_find_near(const struct entity_field *fields, const char *name) {
    name = strcmp(name, "position") == 0 ? "origin" : name; // As items of a scene call it.
    for (; fields->name && name[0] != '_'; fields++) {
        if (differs_only_in_style(name, fields->name)) {
            return fields;
        }
    }
    return NULL;
}

const struct entity_field *field_require(const struct entity_field *fields, const char *name,
                                         struct error *error) {
    const struct entity_field *found = field_find(fields, name);
    if (!found) {
        struct spelling spelling = {.typed = name};
        for (; fields->name; fields++) {
            spelling_offer(&spelling, fields->name);
        }
        error_set(error, ERROR_VALUE, "entities have no field '%.80s'", name);
        if (spelling.nearest[0]) {
            spelling_advise(&spelling, error);
        } else {
            error_append(error, "; declare it in entities.fields");
        }
    }
    return found;
}

fray_value field_get(const struct entity_field *field, const void *record) {
    bool optional = field->traits & TRAIT_OPTIONAL;
    if (field->kind == FIELD_BOOL) {
        return fray_bool(FIELD_AS(bool, field, record));
    }
    if (field->kind == FIELD_FLOAT) {
        double number = FIELD_AS(double, field, record);
        return optional && number == field->none ? (fray_value){0} : fray_float(number);
    }
    if (field->kind == FIELD_STRING) {
        const char *text = FIELD_AS(const char *, field, record);
        return optional && !text ? (fray_value){0} : fray_string(text ? text : "");
    }
    int32_t integer = FIELD_AS(int32_t, field, record);
    if ((optional && integer == field->none) ||
        (field->kind == FIELD_ENUM && (uint32_t)integer >= field->type->member_count)) {
        return (fray_value){0};
    }
    return field->kind == FIELD_ENUM ? fray_enum(integer) : fray_int(integer);
}

fray_vector field_get_vector(const struct entity_field *field, const void *record) {
    const fray_entity *entity = record;
    return field->kind == FIELD_SIZE ? fray_subtract(entity->maxs, entity->mins)
                                     : FIELD_AS(fray_vector, field, record);
}

fray_value value_of_number(double number) {
    return fabs(number) <= INT32_MAX && number == floor(number) ? fray_int((int32_t)number)
                                                                : fray_float(number);
}

static bool is_number(const fray_value *value) {
    return value->kind == FRAY_INT || value->kind == FRAY_FLOAT;
}

static double number_of(const fray_value *value) {
    return value->kind == FRAY_INT ? value->integer : value->number;
}

static bool accept_vector(const struct entity_field *field, const fray_value *value,
                          fray_vector *vector, struct error *error) {
    if (is_number(value) && field->traits & TRAIT_UNIFORM) {
        *vector = (fray_vector){number_of(value), number_of(value), number_of(value)};
        return true;
    }
    double axes[AXIS_COUNT] = {0, 0, field->traits & TRAIT_UNIFORM ? 1 : 0};
    bool valid = value->kind == FRAY_LIST && value->count >= 2 && value->count <= AXIS_COUNT;
    for (uint32_t i = 0; valid && i < value->count; i++) {
        valid = is_number(&value->items[i]);
        axes[i] = valid ? number_of(&value->items[i]) : 0;
    }
    *vector = (fray_vector){axes[0], axes[1], axes[2]};
    return valid || error_set(error, ERROR_VALUE, "%s: expected two or three numbers", field->name);
}

static bool accept_text(const struct entity_field *field, const fray_value *value,
                        struct error *error) {
    int32_t color;
    if (value->count > ENTITY_MAX_TEXT_SIZE || memchr(value->text, 0, value->count)) {
        return error_set(error, ERROR_VALUE, "%s: expected at most %d bytes, none of them zero",
                         field->name, ENTITY_MAX_TEXT_SIZE);
    }
    return !(field->traits & TRAIT_COLOR) || draw_parse_color(value->text, &color, error);
}

bool field_accept(const struct entity_field *field, fray_value *value, fray_vector *vector,
                  struct error *error) {
    struct value_path path = {.name = field->name};
    if (field_is_vector(field)) {
        return accept_vector(field, value, vector, error);
    }
    if (field->kind == FIELD_ENTITY) {
        return value_fail(&path, error, "expected an entity, or in a level, an object");
    }
    if (value->kind == FRAY_ABSENT) {
        return field->traits & TRAIT_OPTIONAL ||
               value_fail_expected(&path, field->type, "nothing", error);
    }
    if (field->kind == FIELD_ENUM && value->kind == FRAY_STRING) {
        const char *name = value->text;
        *value = fray_enum(type_find_member(field->type, name, value->count));
        return value->integer >= 0 || value_fail_member(&path, field->type, name, error);
    }
    struct arena unused = {0}; // Only lists and records take memory, and no field is one.
    return value_validate(field->type, value, &path, &unused, error) &&
           (field->kind != FIELD_STRING || accept_text(field, value, error));
}

static bool check_settable(const struct entity_field *field, struct error *error) {
    return !(field->traits & TRAIT_FIXED) ||
           error_set(error, ERROR_VALUE, "an entity's %s cannot be changed", field->name);
}

bool field_set_vector(const struct entity_field *field, void *record, fray_vector vector,
                      struct error *error) {
    const double axes[AXIS_COUNT] = {vector.x, vector.y, vector.z};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (!(axes[axis] >= field->type->low && axes[axis] <= field->type->high)) {
            return error_set(error, ERROR_VALUE,
                             "%s: expected numbers from %.0f to %.0f, got %.15g", field->name,
                             field->type->low, field->type->high,
                             isnan(axes[axis]) ? NAN : axes[axis]);
        }
    }
    if (field->kind == FIELD_SIZE) {
        entity_set_size(record, vector);
    } else {
        FIELD_AS(fray_vector, field, record) = vector;
    }
    return true;
}

bool field_set(const struct entity_field *field, void *record, fray_value value,
               struct error *error) {
    fray_vector vector = {0};
    if (!check_settable(field, error) || !field_accept(field, &value, &vector, error)) {
        return false;
    }
    bool absent = value.kind == FRAY_ABSENT;
    if (field_is_vector(field)) {
        return field_set_vector(field, record, vector, error);
    }
    if (field->kind == FIELD_BOOL) {
        FIELD_AS(bool, field, record) = value.boolean;
    } else if (field->kind == FIELD_FLOAT) {
        FIELD_AS(double, field, record) = absent ? field->none : value.number;
    } else if (field->kind == FIELD_STRING) {
        FIELD_AS(const char *, field, record) = absent ? NULL : value.text;
    } else {
        FIELD_AS(int32_t, field, record) = absent ? (int32_t)field->none : value.integer;
    }
    return true;
}

// Numbers with spaces or commas between them. Anything else stays a text, to be refused.
static fray_value parse_numbers(const char *text, fray_value axes[AXIS_COUNT]) {
    uint32_t count = 0;
    const char *next = text;
    for (char *end; count < AXIS_COUNT; next = end + strspn(end, ", ")) {
        axes[count] = fray_float(strtod(next, &end));
        if (end == next) {
            break;
        }
        count++;
    }
    if (*next) {
        return fray_string(text);
    }
    return count == 1 ? axes[0] : (fray_value){.kind = FRAY_LIST, .count = count, .items = axes};
}

bool field_set_text(const struct entity_field *field, void *record, const char *text,
                    struct arena *scratch, struct error *error) {
    fray_value axes[AXIS_COUNT];
    fray_value value = fray_string(text);
    if (field_is_vector(field)) {
        value = parse_numbers(text, axes);
    } else if (!text[0] && field->traits & TRAIT_OPTIONAL) {
        value = (fray_value){0};
    } else if (field->kind <= FIELD_FLOAT &&
               !value_parse_text(field->type, text, &(struct value_path){.name = field->name},
                                 scratch, &value, error)) {
        return false;
    }
    return field_set(field, record, value, error);
}

static fray_value value_of_json(const json_t *json, struct arena *arena) {
    if (json_is_string(json)) {
        return fray_string(arena_string(arena, json_string_value(json)));
    }
    if (json_is_number(json)) {
        return value_of_number(json_number_value(json));
    }
    if (json_is_boolean(json)) {
        return fray_bool(json_is_true(json));
    }
    if (json_is_null(json)) {
        return (fray_value){0};
    }
    uint32_t count = (uint32_t)json_array_size(json);
    fray_value list = value_container(json_is_array(json) ? FRAY_LIST : FRAY_RECORD, count, arena);
    for (uint32_t i = 0; i < count; i++) {
        list.items[i] = value_of_json(json_array_get(json, i), arena);
    }
    return list;
}

bool field_set_json(const struct entity_field *field, void *record, const json_t *json,
                    struct arena *arena, struct error *error) {
    return field_set(field, record, value_of_json(json, arena), error);
}
