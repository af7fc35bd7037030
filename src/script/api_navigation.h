// Navigation, for Lua.
#pragma once

#include "script/vm.h"

// Adds the functions to the module on top of the stack.
void api_add_navigation(lua_State *lua);
