// Classes of entity and their traits, as Lua games read them.
#pragma once

#include "script/vm.h"

// Adds fray.actor and fray.actors to the module on top of the stack.
void api_add_actors(lua_State *lua);

// Gives the table of a new entity its own copy of each trait. What fray.spawn has already put
// there is laid over that.
void api_actor_give_traits(lua_State *lua, const fray_entity *entity);
