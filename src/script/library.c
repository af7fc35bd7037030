#include "script/library.h"

#include <lualib.h>
#include <stdlib.h>

#include "base/memory.h"

static const struct library UTF8_LIBRARY = {
    .name = "utf8",
    .open = luaopen_utf8,
    .kept = FRAY_STRINGS("char", "charpattern", "codepoint", "codes", "len", "offset"),
    .mended = (const luaL_Reg[]){{0}},
};

void library_register(lua_State *lua, const char *name) {
    vm_push_slot(lua, SLOT_LIBRARIES);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

// Pushes a new table: a distribution may have added to Lua's own.
static void push_library(lua_State *lua, const struct library *library) {
    lua_pushcfunction(lua, library->open);
    lua_call(lua, 0, 1);
    lua_newtable(lua);
    for (const char *const *name = library->kept; *name; name++) {
        lua_getfield(lua, -2, *name);
        lua_setfield(lua, -2, *name);
    }
    for (const luaL_Reg *function = library->mended; function->name; function++) {
        lua_getfield(lua, -2, function->name);
        lua_pushcclosure(lua, function->func, 1);
        lua_setfield(lua, -2, function->name);
    }
    lua_remove(lua, -2);
    lua_pushvalue(lua, -1);
    library_register(lua, library->name);
}

// Points methods such as s:rep() at the mended functions, and hides the way to the originals.
static void lock_strings(lua_State *lua) {
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_getglobal(lua, "string");
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);
}

// setmetatable refuses a weak table, but `__mode` can be put into a metatable afterwards. The
// collector looks for it by the address of one interned string, so respelling that string leaves a
// script's "__mode" an ordinary key. The new spelling is random, so that no script can write it.
static void disable_weak_tables(lua_State *lua) {
    char *name = (char *)lua_pushliteral(lua, "__mode");
    arc4random_buf(name, strlen(name));
    lua_pop(lua, 1);
}

void library_open_all(lua_State *lua) {
    static const struct library *const LIBRARIES[] = {&STRING_LIBRARY, &TABLE_LIBRARY,
                                                      &MATH_LIBRARY, &UTF8_LIBRARY};
    for (int slot = SLOT_LIBRARIES; slot < SLOT_STATE; slot++) {
        lua_newtable(lua);
        vm_pop_to_slot(lua, slot);
    }
    push_library(lua, &BASE_LIBRARY);
    lua_pushvalue(lua, -1);
    vm_pop_to_slot(lua, LUA_RIDX_GLOBALS);
    lua_setglobal(lua, BASE_LIBRARY.name);
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++) {
        push_library(lua, LIBRARIES[i]);
        lua_setglobal(lua, LIBRARIES[i]->name);
    }
    lock_strings(lua);
    disable_weak_tables(lua);
}
