// The `fray` module as an add-on has it: most of a game's, its hooks, and what the game offers.
#pragma once

#include "script/vm.h"

// Makes the module, and adds `os` to the globals.
void addon_api_open(lua_State *lua);

// Each adds to the module on top of the stack: fray.class and fray.on_NAME; fray.set_option and
// fray.read_file; and the game's own functions and constants.
void addon_api_add_hooks(lua_State *lua);
void addon_api_add_options(lua_State *lua);
void addon_api_add_offer(lua_State *lua);

// Pushes a binding's function, by its number.
void addon_api_push_function(lua_State *lua, uint32_t number);
