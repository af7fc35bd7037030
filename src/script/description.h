// From the table that a game gives to fray.game, to the contract's description.
#pragma once

#include "script/vm.h"

// Where the declaration is, and what was being read when something went wrong.
struct description_place {
    char file[LUA_IDSIZE];
    int line;
    const char *culprit; // Text to look for near that line, or NULL.
};

// Lua's fray.game and fray.enum.
int description_game(lua_State *lua);
int description_enum(lua_State *lua);

// Each reads the declaration of the game at this index, and raises an error at a mistake. Keys are
// read apart, as they need the parsed type of an action.
void description_read(lua_State *lua, int index, struct arena *arena, fray_game *game,
                      struct description_place *place);
void description_read_keys(lua_State *lua, int index, const struct type *action_type,
                           struct arena *arena, fray_game *game, struct description_place *place);

// Copies the list of strings on top of the stack, and ends it with NULL.
const char *const *description_read_strings(lua_State *lua, struct arena *arena, const char *name);

// The same for a table of named types, which it ends with one without a name.
const fray_type *description_read_types(lua_State *lua, struct arena *arena,
                                        struct description_place *place);

// Returns the name of the module that holds its HTTP translation, or NULL.
const char *description_read_http(lua_State *lua, int index, struct arena *arena,
                                  struct description_place *place);

// Starts the error's message with the file and the line of the culprit.
void description_locate(const struct description_place *place, const struct files *files,
                        struct error *error);
