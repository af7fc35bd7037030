// Prototypes: the code of a function, named by its file's hash and its place in that file.
//
// A save holds only that name. The function is rebuilt from the engine's own compilation of the
// source, so no bytecode from outside is ever loaded.
#pragma once

#include "script/vm.h"

// The id of the Lua function on top of the stack, or 0 if its code is in none of the game's files.
uint64_t prototype_id(lua_State *lua);

// Pushes a new function with this code, and upvalues that are yet to be set.
bool prototype_instantiate(lua_State *lua, uint64_t id);
