// The global functions.
#include "script/library.h"

#include <lualib.h>

#include "match/addons/addon.h"
#include "script/keys.h"
#include "script/modules.h"

const char *library_to_text(lua_State *lua, int index, size_t *size) {
    int type = lua_type(lua, index);
    if (type < LUA_TTABLE) {
        return luaL_tolstring(lua, index, size);
    }
    if (!luaL_callmeta(lua, index, "__tostring")) {
        lua_pushstring(lua, lua_typename(lua, type));
    } else if (!lua_isstring(lua, -1)) {
        vm_fail(lua, "'__tostring' must return a string");
    }
    return lua_tolstring(lua, -1, size);
}

static int to_text(lua_State *lua) {
    luaL_checkany(lua, 1);
    library_to_text(lua, 1, NULL);
    return 1;
}

static int print(lua_State *lua) {
    vm_check(lua);
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        library_to_text(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    const struct vm *vm = vm_of(lua);
    if (vm->addon) {
        addon_print(vm->addon, (struct span){(uint8_t *)luaL_buffaddr(&line), luaL_bufflen(&line)});
    } else {
        log_write(vm->fray ? &vm->fray->setup.log : &vm->load_log,
                  vm->fray ? vm->fray->owner : LOG_GAME_SEAT, luaL_buffaddr(&line),
                  luaL_bufflen(&line));
    }
    luaL_pushresult(&line);
    return 0;
}

static int set_metatable(lua_State *lua) {
    for (const char *const *name = FRAY_STRINGS("__gc", "__mode"); lua_istable(lua, 2) && *name;
         name++) {
        lua_pushstring(lua, *name);
        if (lua_rawget(lua, 2) != LUA_TNIL) {
            vm_fail(lua, "a metatable cannot have %s, as garbage is collected at no fixed moment",
                    *name);
        }
        lua_pop(lua, 1);
    }
    return library_call_original(lua);
}

// Calls the function at this index with all that is above it, and puts the verdict in its place.
static bool try_call(lua_State *lua, int function) {
    lua_pushboolean(lua, true);
    lua_insert(lua, function);
    vm_of(lua)->catching++;
    bool succeeded = lua_pcall(lua, lua_gettop(lua) - function - 1, LUA_MULTRET, 0) == LUA_OK;
    vm_of(lua)->catching--;
    vm_check(lua);
    if (!succeeded) {
        lua_pushboolean(lua, false);
        lua_replace(lua, function);
    }
    return succeeded;
}

static int protected_call(lua_State *lua) {
    luaL_checkany(lua, 1);
    try_call(lua, 1);
    return lua_gettop(lua);
}

// The handler runs after the stack has unwound. Lua would run it inside the hook that raised an
// overrun, where no other hook could stop it.
static int handled_call(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_insert(lua, 1);
    lua_remove(lua, 3);
    if (!try_call(lua, 2)) {
        lua_pushvalue(lua, 1);
        lua_insert(lua, -2);
        lua_pcall(lua, 1, 1, 0);
        vm_check(lua);
    }
    return lua_gettop(lua) - 1;
}

const struct library BASE_LIBRARY = {
    .name = "_G",
    .open = luaopen_base,
    .kept = FRAY_STRINGS("_VERSION", "assert", "error", "getmetatable", "ipairs", "rawequal",
                         "rawget", "rawlen", "rawset", "select", "tonumber", "type"),
    .mended =
        (const luaL_Reg[]){
            {"next", keys_next},
            {"pairs", keys_pairs},
            {"pcall", protected_call},
            {"print", print},
            {"require", modules_require},
            {"setmetatable", set_metatable},
            {"tostring", to_text},
            {"xpcall", handled_call},
            {0},
        },
};
