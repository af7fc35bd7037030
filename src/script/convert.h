// Declared values to and from Lua's.
#pragma once

#include "schema/value.h"
#include "script/vm.h"

// Pushes a fresh copy of a valid value.
void convert_push(lua_State *lua, const struct type *type, const fray_value *value);

// Fills the table on top of the stack with a valid record's fields.
void convert_fill(lua_State *lua, const struct type *type, const fray_value *record);

// Reads the value on top of the stack, and leaves it there. The result has the right kinds, but is
// still to be validated. Tables are read raw, so no Lua runs.
bool convert_read(lua_State *lua, const struct type *type, const struct value_path *path,
                  struct arena *arena, fray_value *value, struct error *error);

// Pushes a few words that say what a value is, for an error, and returns them.
const char *convert_describe(lua_State *lua, int index);
