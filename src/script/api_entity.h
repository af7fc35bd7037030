// An entity as a Lua value.
//
// It is one table for as long as the entity lives, so it is saved like any other. The table holds
// what scripts add, and its metatable leads to the fields that the engine holds.
#pragma once

#include "match/entity_table.h"
#include "script/vm.h"

// The integer keys of an entity's table.
enum entity_key {
    KEY_HANDLE = 0,
    KEY_THINK = -1, // These hold a function that stands in for its class's.
    KEY_TOUCH = -2,
    KEY_BLOCKED = -3,
    KEY_ARRIVED = -4,
    KEY_USE = -5, // Only in an add-on. To a game, `use` is a method like any other.
};

// By their keys, from 0 down.
extern const char *const ENTITY_KEY_NAMES[];

enum occasion api_entity_occasion(enum entity_key key);

// Adds the functions and constants to the module on top of the stack.
void api_add_entities(lua_State *lua);

// Fills the entities' metatable.
void api_entity_open(lua_State *lua);

// An entity's methods. The list ends with an empty entry.
extern const luaL_Reg ENTITY_METHODS[];

// Pushes an entity, or nil for one that has been freed.
void api_entity_push(lua_State *lua, fray_handle handle);

// The handle of the value at this index, or zero if it is no entity. It may have been freed.
fray_handle api_entity_handle(lua_State *lua, int index);

// The same for a table that is known to be one.
fray_handle api_entity_unpack(lua_State *lua, int index);

// The same for one that must exist. Errors call the value `name`.
fray_handle api_entity_check(lua_State *lua, int index, const char *name);

// Empties the table of an entity that is being freed, so that any use of it is an error.
void api_entity_forget(lua_State *lua, fray_handle handle);

// Pushes the table of a record's class, or nil, and returns its type.
int api_entity_push_class(lua_State *lua, const struct entity_record *record);

// Pushes what the entity at this index has for one of the keys that hold a function.
void api_entity_push_function(lua_State *lua, int index, const struct entity_record *record,
                              enum entity_key key);

void api_entity_push_field(lua_State *lua, const struct entity_field *field, const void *record);

// Reads the value on top of the stack for a field that is not an entity. It is still to be checked.
fray_value api_entity_read_value(lua_State *lua, const struct entity_field *field,
                                 fray_value axes[3]);

// What a Lua game's entities have as their functions in the contract.
fray_think script_think, script_arrived;
fray_touch script_touch, script_blocked;
