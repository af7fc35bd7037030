// Maps' scripts and mods, in Lua.
#pragma once

#include "match/rules.h"

extern const struct script_host LUA_SCRIPT_HOST;
