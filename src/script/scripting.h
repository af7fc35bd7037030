// What a Lua game offers to scripts: `scripting` in its declaration, game.functions, and fray.hook.
#pragma once

#include "script/script_private.h"

// Reads them from the game at this index, and raises an error at a mistake.
void scripting_read(lua_State *lua, struct script *script, int game);

// Adds fray.hook and fray.is_hooked to the module on top of the stack.
void scripting_add_functions(lua_State *lua);

// What each of a Lua game's functions has as its `call` in the contract.
void scripting_call_function(fray_context *fray, void *state, void *arguments);
