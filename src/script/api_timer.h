// Timers, sequences and events for Lua games.
#pragma once

#include "script/script_private.h"

// Adds their functions to the module on top of the stack.
void api_add_timers(lua_State *lua);

// Sets the contract's handlers, with one for each of the `listeners` of the game at this index.
void api_bind_handlers(lua_State *lua, int game, struct script *script);

// Pushes the function of a timer or a listener, then its arguments, and returns how many those are.
int api_push_handler(lua_State *lua, const fray_cause *cause);
