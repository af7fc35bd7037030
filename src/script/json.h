// JSON to and from plain Lua values.
#pragma once

#include "script/vm.h"

// Lua's fray.parse_json and fray.to_json.
int json_parse_for_lua(lua_State *lua);
int json_write_for_lua(lua_State *lua);

// The value on top of the stack as JSON, in the VM's bytes. Errors name the function and the value.
const char *json_write_value(lua_State *lua, const char *function, const char *name);

// Adds the values that stand for `null` and `{}` to the module on top of the stack.
void json_add_constants(lua_State *lua);
