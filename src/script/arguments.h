// Reading the tables that games pass to the engine. A wrong value raises an error that names it.
#pragma once

#include "script/vm.h"

// Each reads the value on top of the stack, and leaves it there.
const char *argument_string(lua_State *lua, const char *name);
double argument_number(lua_State *lua, const char *name);
int argument_integer(lua_State *lua, const char *name);
void argument_table(lua_State *lua, const char *name);

// Reads {x, y} or {x, y, z}, with or without the names. None of the game's Lua runs.
fray_vector argument_vector(lua_State *lua, const char *name);

// The same for the value at an index.
fray_vector argument_point(lua_State *lua, int index, const char *name);

// The length of a table that has only the keys 1, 2, 3….
uint32_t argument_list(lua_State *lua, const char *name);

// The place of a string among choices that end with NULL.
int argument_choice(lua_State *lua, const char *name, const char *const *choices);

// The place of the key under the top of the stack among the fields that `name` may have.
int argument_field(lua_State *lua, const char *name, const char *const *fields);

_Noreturn void argument_fail(lua_State *lua, const char *name, const char *expected);
