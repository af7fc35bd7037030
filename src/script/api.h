// What Lua games call: the `fray` module, and the scene that `render` is given.
#pragma once

#include "script/vm.h"

// Makes the module, fray.options and the scene, in their slots.
void api_open(lua_State *lua);

// Pushes the scene's methods, as a table.
void api_push_scene(lua_State *lua);

// Adds its functions to the module on top of the stack.
void api_add_client(lua_State *lua);
void api_add_sprite(lua_State *lua);

// The same for a constant for each value of an enum: MOVE_TYPE_FLY for "fly" of "MoveType".
void api_add_enum(lua_State *lua, const struct type *type);

// The seat that an argument names, or an error.
int api_check_seat(lua_State *lua, const fray_context *fray, int argument);

// The same for the place of an option.
int api_check_option(lua_State *lua, int argument);

// Makes reading a name that the table on top of the stack lacks an error that suggests the nearest.
void api_refuse_unknown_names(lua_State *lua, const char *owner);
