// Traces and contents, for Lua.
#pragma once

#include "script/vm.h"

// Adds the functions and constants to the module on top of the stack.
void api_add_traces(lua_State *lua);

void api_trace_push(lua_State *lua, const fray_trace *trace);
