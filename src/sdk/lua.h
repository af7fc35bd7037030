// What an editor needs to check a game's scripts: annotations for the Lua language server.
#pragma once

#include "match/rules.h"

// The editor's settings, and the folder that they must name as a library.
#define SDK_LUA_SETTINGS ".luarc.json"
#define SDK_LUA_LIBRARY ".fray"

// Renews the library in a folder, which is made if need be. Settings that are there already stay.
bool sdk_write_annotations(const struct rules *rules, const char *folder, struct error *error);
