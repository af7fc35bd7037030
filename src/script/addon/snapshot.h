// An add-on as bytes: its globals, its modules, its state, and all that those reach.
//
// Its file is never run again, so that may use the match freely. Only the libraries are landmarks,
// and of those a save has just what the script has changed, so the engine can gain functions.
#pragma once

#include "match/addons/addon.h"
#include "script/vm.h"

// Notes what the libraries hold, before the file runs.
void snapshot_prepare(lua_State *lua);

// A script_host's `save` and `load`.
bool snapshot_save(struct addon *addon, bool whole, struct buffer *out, struct error *error);
bool snapshot_load(struct addon *addon, bool whole, struct span saved, struct error *error);
