// An entity's traits, as a script reads and sets them: by their place, and for the game to see.
#pragma once

#include "match/entity_record.h"
#include "script/vm.h"

// Pushes a copy.
void addon_trait_push(lua_State *lua, const struct entity_record *record, int place);

// Lays the value on top of the stack over it, and leaves that there. Nil restores the class's.
void addon_trait_set(lua_State *lua, struct entity_record *record, int place);
