// What passes between a game and a script, to and from Lua.
#pragma once

#include "match/addons/vocabulary.h"
#include "script/vm.h"

void parameter_push(lua_State *lua, const struct parameter *parameter, const void *holder);

// Checks the value on top of the stack, stores it, and leaves it there.
bool parameter_take(lua_State *lua, const struct parameter *parameter, void *holder,
                    struct error *error);

// The same, but it pops the value, and nil leaves the default. An entity or a string has none,
// unless it says so.
bool parameter_take_or_default(lua_State *lua, const struct parameter *parameter, void *holder,
                               struct error *error);

// Whether each key of a table names one of a hook's details, or of a function's arguments.
bool parameters_check_names(lua_State *lua, int table, const struct term *term,
                            struct error *error);

// Fills SLOT_DETAILS.
void details_open(lua_State *lua);

// Pushes each of a hook's details, and then a table of them all.
void details_push(lua_State *lua, int hook, const void *details);

// With the stack as that left it: stores what has been changed in the table. A mistake is put at
// the function at this index.
void details_take_back(lua_State *lua, int hook, void *details, int function);
