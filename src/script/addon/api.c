#include "script/addon/api.h"

#include <lualib.h>

#include "script/addon/parameters.h"
#include "script/api.h"
#include "script/library.h"

static int match_clock(lua_State *lua) {
    lua_pushnumber(lua, fray_time(vm_of(lua)->fray));
    return 1;
}

static int match_seconds(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)fray_time(vm_of(lua)->fray));
    return 1;
}

static void open_os(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {{"clock", match_clock}, {"time", match_seconds}, {0}};
    luaL_newlib(lua, FUNCTIONS);
    api_refuse_unknown_names(lua, "the sandbox's os");
    lua_pushvalue(lua, -1);
    library_register(lua, LUA_OSLIBNAME);
    lua_setglobal(lua, LUA_OSLIBNAME);
}

static void mark_abandonable(lua_State *lua, const char *library, const char *const *names) {
    lua_getglobal(lua, library);
    for (; *names; names++) {
        lua_getfield(lua, -1, *names);
        vm_mark_abandonable(lua);
        lua_setfield(lua, -2, *names);
    }
    lua_pop(lua, 1);
}

// A pattern may backtrack, and each step through a table may follow a long chain of __index.
static void mark_long_loops(lua_State *lua) {
    mark_abandonable(lua, LUA_STRLIBNAME, FRAY_STRINGS("find", "gsub", "match"));
    mark_abandonable(lua, LUA_TABLIBNAME,
                     FRAY_STRINGS("concat", "insert", "move", "remove", "sort", "unpack"));
}

void addon_api_open(lua_State *lua) {
    api_open(lua);
    open_os(lua);
    mark_long_loops(lua);
    details_open(lua);
    vm_push_slot(lua, SLOT_LIBRARIES);
    lua_getfield(lua, -1, "fray");
    for (const char *const *name = FRAY_STRINGS("game", "enum", "hook", "is_hooked"); *name;
         name++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, *name);
    }
    addon_api_add_hooks(lua);
    addon_api_add_options(lua);
    addon_api_add_offer(lua);
    lua_pop(lua, 2);
}
