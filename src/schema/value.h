// Checking values against their declared types.
#pragma once

#include "base/buffer.h"
#include "base/random.h"
#include "schema/schema.h"

// Where a value is within its message. Each step lives on the stack of the function that took it,
// so a path costs nothing until an error spells it out.
struct value_path {
    const struct value_path *parent;
    const char *name; // NULL for an item of a list.
    uint32_t index;   // That item's place, from 0. At the root: what to call place 0, 1 for Lua.
};

// Each sets an error that starts with the path, such as "PlayerState.snakes[2].health: ", and
// returns false.
bool value_fail(const struct value_path *path, struct error *error, const char *format, ...)
    PRINTF_LIKE(3);
bool value_fail_expected(const struct value_path *path, const struct type *type, const char *got,
                         struct error *error);
bool value_fail_member(const struct value_path *path, const struct type *type, const char *name,
                       struct error *error);
bool value_fail_too_large(const struct value_path *path, struct error *error);

// Appends a type with its range, such as "int 0..6".
void value_describe_type(struct buffer *out, const struct type *type);

// A record or a list whose items are all absent.
fray_value value_container(fray_kind kind, uint32_t count, struct arena *arena);

// Checks a value, and fills in what was left out. It writes only where something was left out, or
// an int stands for a float.
bool value_validate(const struct type *type, fray_value *value, const struct value_path *path,
                    struct arena *arena, struct error *error);

// Checks the fields that a record has, and leaves the others absent.
bool value_validate_given(const struct type *type, fray_value *record,
                          const struct value_path *path, struct arena *arena, struct error *error);

// Compares two valid values of one type.
bool value_equal(const fray_value *first, const fray_value *second);

// A valid value, drawn evenly from the declared ranges, and small where there is none.
fray_value value_random(const struct type *type, struct random *random, struct arena *arena);
