// JSON to and from plain Lua values.
#pragma once

#include "script/vm.h"

// Lua's fray.parse_json and fray.to_json.
int json_parse_for_lua(lua_State *lua);
int json_write_for_lua(lua_State *lua);

// Adds the values that stand for `null` and `{}` to the module on top of the stack.
void json_add_constants(lua_State *lua);
