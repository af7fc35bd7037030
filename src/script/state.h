// A Lua table, and all that it reaches, as bytes. docs/formats.md has the layout.
//
// Equal states give equal bytes, which are therefore hashed too. Objects are numbered as they are
// first mentioned, and their contents follow in that order, so depth costs no stack.
#pragma once

#include "script/vm.h"

enum {
    STATE_MAX_SIZE = 128 << 20,
    STATE_MAX_SCRIPT_SIZE = 32 << 20,
};

enum state_tag {
    STATE_NIL,
    STATE_FALSE,
    STATE_TRUE,
    STATE_INTEGER,
    STATE_FLOAT,
    STATE_STRING,
    STATE_OBJECT,   // The number of one that was mentioned before.
    STATE_TABLE,    // A new table.
    STATE_CLOSURE,  // A new function, by its prototype's id.
    STATE_LANDMARK, // By its id. Unless it is fixed, it is numbered and has content like a table.
    // In place of an upvalue's value: it is shared with this upvalue of that function.
    STATE_OBJECT_UPVALUE,
    STATE_LANDMARK_UPVALUE,
};

// Writes the table on top of the stack to the VM's bytes, with what the engine keeps beside it.
// Errors call the table `name`.
void state_save(lua_State *lua, const char *name);

// The same without what is kept.
void state_save_alone(lua_State *lua, const char *name);

// Pushes the table that was saved, and restores what was kept.
void state_load(lua_State *lua, struct span saved);

// Gives the table at this index the saved metatable on top of the stack, which may be nil.
void state_attach_metatable(lua_State *lua, int table);
