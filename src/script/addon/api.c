#include "script/addon/api.h"

#include <lualib.h>

#include "script/addon/parameters.h"
#include "script/api.h"
#include "script/convert.h"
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

static void mark_patterns(lua_State *lua) {
    lua_getglobal(lua, LUA_STRLIBNAME);
    for (const char *const *name = FRAY_STRINGS("find", "gsub", "match"); *name; name++) {
        lua_getfield(lua, -1, *name);
        vm_mark_abandonable(lua);
        lua_setfield(lua, -2, *name);
    }
    lua_pop(lua, 1);
}

static int read_option(lua_State *lua) {
    const fray_context *fray = vm_of(lua)->fray;
    const struct type *options = &fray->setup.rules->schema.options;
    int place = api_check_option(lua, 2);
    convert_push(lua, options->members[place].type, &fray_options(fray)[place]);
    return 1;
}

static int refuse_option(lua_State *lua) {
    vm_fail(lua, "fray.options cannot be changed; use fray.set_option");
}

// The table stays empty, so it is never out of date, and is no part of a save.
static void follow_options(lua_State *lua) {
    static const luaL_Reg EVENTS[] = {{"__index", read_option}, {"__newindex", refuse_option}, {0}};
    vm_push_slot(lua, SLOT_OPTIONS);
    lua_getmetatable(lua, -1);
    luaL_setfuncs(lua, EVENTS, 0);
    lua_pop(lua, 2);
}

void addon_api_open(lua_State *lua) {
    api_open(lua);
    open_os(lua);
    mark_patterns(lua);
    follow_options(lua);
    details_open(lua);
    vm_push_slot(lua, SLOT_LIBRARIES);
    lua_getfield(lua, -1, "fray");
    for (const char *const *name = FRAY_STRINGS("game", "enum"); *name; name++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, *name);
    }
    addon_api_add_hooks(lua);
    addon_api_add_offer(lua);
    lua_pop(lua, 2);
}
