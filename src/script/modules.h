// A game's own Lua files.
#pragma once

#include "script/vm.h"

// Pushes a file as a function, or an error's message. Only source text is accepted.
bool modules_compile(lua_State *lua, const struct file *file);

// Runs a file unless that has been done, and pushes what it returned.
void modules_push(lua_State *lua, const char *file_name);

// Runs every file that a match of this game has required, in this process or in its savegame.
void modules_run_known(lua_State *lua);

// Lua's `require`: it reaches "fray", and the files of the game's folder.
int modules_require(lua_State *lua);
