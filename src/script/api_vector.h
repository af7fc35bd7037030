// Vectors, as Lua reads them from entities: copies, which refuse to be changed.
#pragma once

#include "script/vm.h"

// Adds fray.vector and its helpers to the module on top of the stack.
void api_add_vectors(lua_State *lua);

void api_vector_push(lua_State *lua, fray_vector vector);

// Whether the value at this index is one of those. If so, reads it, and runs no Lua.
bool api_vector_read(lua_State *lua, int index, fray_vector *vector);

// Sets a field of the table on top of the stack.
void api_vector_set(lua_State *lua, const char *name, fray_vector vector);
