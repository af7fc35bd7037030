// An entity's fields by name: the engine's, and those that a game declares.
//
// A `record` here is an entity's, or else the struct that holds a hook's or a function's
// parameters.
#pragma once

#include "match/entity_record.h"
#include "schema/value.h"

enum field_kind {
    FIELD_BOOL,
    FIELD_INT,
    FIELD_FLOAT,
    FIELD_STRING,
    FIELD_ENUM,
    FIELD_VECTOR,
    FIELD_ENTITY,
    FIELD_SIZE, // A vector that stands for `mins` and `maxs`.
};

enum field_trait {
    TRAIT_FIXED = 1 << 0,    // Only the engine sets it.
    TRAIT_ALIAS = 1 << 1,    // Another field holds its value.
    TRAIT_OPTIONAL = 1 << 2, // It may be absent: NULL for a text, and `none` for a number.
    TRAIT_COLOR = 1 << 3,
    TRAIT_UNIFORM = 1 << 4,  // One number will do for all three axes.
    TRAIT_RESTARTS = 1 << 5, // A script that changes it starts the animation anew.
    TRAIT_DEEP = 1 << 6,     // Few entities use it outside a 3D level, so saves may leave it out.
};

struct entity_field {
    const char *name;
    enum field_kind kind;
    const struct type *type; // Of each axis, for a vector.
    size_t offset;           // Within a record.
    unsigned traits;
    double none;
};

// Each is ended by one without a name. The second are the engine's own, and are only saved.
extern const struct entity_field ENGINE_FIELDS[], HIDDEN_FIELDS[];

static inline void *field_address(const struct entity_field *field, const void *record) {
    return (uint8_t *)record + field->offset;
}

#define FIELD_AS(type, field, record) (*(type *)field_address((field), (record)))

static inline bool field_is_vector(const struct entity_field *field) {
    return field->kind == FIELD_VECTOR || field->kind == FIELD_SIZE;
}

// The field of this name in a list that ends with one without a name, or NULL.
const struct entity_field *field_find(const struct entity_field *fields, const char *name);

// The field that a name stands for beyond doubt, such as `next_think` for `nextThink`, or NULL.
const struct entity_field *field_find_near(const struct entity_field *fields, const char *name);

// As field_find, with an error that suggests the nearest.
const struct entity_field *field_require(const struct entity_field *fields, const char *name,
                                         struct error *error);

// Reads a field that is neither a vector nor an entity. An enum value that does not exist is
// absent.
fray_value field_get(const struct entity_field *field, const void *record);
fray_vector field_get_vector(const struct entity_field *field, const void *record);

// Checks a value, and turns it into the field's own kind: an enum value may be given by its name,
// and a float as an int. A vector is a list of numbers, and is left in `vector`.
bool field_accept(const struct entity_field *field, fray_value *value, fray_vector *vector,
                  struct error *error);

// Each checks a value and stores it. A text is not copied, and must end with a zero byte.
bool field_set(const struct entity_field *field, void *record, fray_value value,
               struct error *error);
bool field_set_vector(const struct entity_field *field, void *record, fray_vector vector,
                      struct error *error);

// The same for a value as a mapper types it, such as "3", "true" or "1 2".
bool field_set_text(const struct entity_field *field, void *record, const char *text,
                    struct arena *scratch, struct error *error);

// The same for JSON, whose text is copied to the arena.
struct json_t;
bool field_set_json(const struct entity_field *field, void *record, const struct json_t *json,
                    struct arena *arena, struct error *error);

// An int if it is whole, and else a float.
fray_value value_of_number(double number);

// How many bytes a value of this kind takes in a record.
size_t field_size(enum field_kind kind);
