// Levels, as Lua games see them. Every table is a fresh copy, which a game may change or keep.
#pragma once

#include "fray/level.h"
#include "script/vm.h"

// Adds fray.level to the module on top of the stack.
void api_add_level(lua_State *lua);

// The body of scene:level.
void api_draw_level(lua_State *lua, fray_context *fray);

void api_push_level(lua_State *lua, const fray_level *level);
void api_push_properties(lua_State *lua, fray_properties properties);
void api_push_level_object(lua_State *lua, const fray_level_object *object);
void api_push_level_layer(lua_State *lua, const fray_level_layer *layer);

// Nil for an empty one.
void api_push_cell(lua_State *lua, fray_cell cell);
