// Each sets a field of the table on top of the stack.
#pragma once

#include <lua.h>
#include <stdbool.h>

static inline void set_flag(lua_State *lua, const char *name, bool flag) {
    lua_pushboolean(lua, flag);
    lua_setfield(lua, -2, name);
}

static inline void set_integer(lua_State *lua, const char *name, lua_Integer number) {
    lua_pushinteger(lua, number);
    lua_setfield(lua, -2, name);
}

static inline void set_number(lua_State *lua, const char *name, double number) {
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, name);
}

// NULL is nil.
static inline void set_text(lua_State *lua, const char *name, const char *text) {
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, name);
}
