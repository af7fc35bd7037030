// What a Lua error is given on its way out: its place, its callers, and perhaps advice.
#pragma once

#include "script/vm.h"

// Finds the innermost line of Lua from this level on. Returns its level, or -1.
int traceback_find_line(lua_State *lua, int level, lua_Debug *frame);

// The message handler. It runs where the error was raised, and makes that a string.
int traceback_describe_error(lua_State *lua);

// Whether a message starts like "game.lua:12:".
bool traceback_has_place(const char *message);

// Whether a message lists callers already.
bool traceback_is_in(const char *message);
