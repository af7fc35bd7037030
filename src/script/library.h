// The sandbox's standard library: Lua's own, cut down to what is listed, and mended wherever it
// could differ between runs or outrun the limits.
#pragma once

#include "script/vm.h"

struct library {
    const char *name;
    lua_CFunction open;      // Lua's.
    const char *const *kept; // What is taken over unchanged.
    // What is replaced or added. Each gets Lua's function of that name as its upvalue.
    const luaL_Reg *mended;
};

extern const struct library BASE_LIBRARY, STRING_LIBRARY, TABLE_LIBRARY, MATH_LIBRARY;

// Fills the globals of a new VM.
void library_open_all(lua_State *lua);

// Records the table on top of the stack as one that the engine made, and pops it.
void library_register(lua_State *lua, const char *name);

// Hands a mended function's arguments to Lua's own, in the same frame, so that its errors name the
// game's line.
static inline int library_call_original(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

// As luaL_tolstring, but never with an address.
const char *library_to_text(lua_State *lua, int index, size_t *size);
