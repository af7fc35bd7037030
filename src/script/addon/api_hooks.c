// fray.on_NAME and fray.class. The engine keeps the bindings, and Lua their functions.
#include "match/addons/addon.h"
#include "script/addon/api.h"
#include "script/api_entity.h"
#include "script/arguments.h"
#include "script/entity_calls.h"

static const char KEPT_FUNCTIONS[] = "hooks";

void addon_api_push_function(lua_State *lua, uint32_t number) {
    vm_push_kept(lua, KEPT_FUNCTIONS);
    lua_rawgeti(lua, -1, number);
    lua_replace(lua, -2);
}

// Takes the function on top of the stack.
static void bind(lua_State *lua, int hook, const char *class_name, enum hook_timing timing) {
    vm_push_kept(lua, KEPT_FUNCTIONS);
    uint32_t number = (uint32_t)lua_rawlen(lua, -1) + 1;
    addon_bind(vm_of(lua)->addon, hook, class_name, timing, number);
    vm_check_context(lua);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, number);
    lua_pop(lua, 1);
}

// fray.on_NAME([class,] function [, timing])
static int hook_into(lua_State *lua) {
    const char *class_name = lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : NULL;
    int function = class_name ? 2 : 1;
    luaL_checktype(lua, function, LUA_TFUNCTION);
    lua_settop(lua, function + 1);
    int timing = lua_isnil(lua, -1)
                     ? TIMING_USUAL
                     : argument_choice(lua, "timing", FRAY_STRINGS("before", "after", "replace"));
    lua_pushvalue(lua, function);
    bind(lua, (int)lua_tointeger(lua, lua_upvalueindex(1)), class_name, (enum hook_timing)timing);
    return 0;
}

// Pushes a new table with the members of its parent, if that is this script's, and then its own.
static void push_members(lua_State *lua, const struct entity_class *class, int own) {
    lua_newtable(lua);
    int members = lua_gettop(lua);
    api_entity_push_class(lua, &(struct entity_record){.class = class});
    lua_pushvalue(lua, own);
    for (int source = members + 1; source <= members + 2; source++) {
        for (lua_pushnil(lua); lua_istable(lua, source) && lua_next(lua, source);) {
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
            lua_rawset(lua, members);
        }
        lua_settop(lua, members + 2);
    }
    lua_settop(lua, members);
}

// A class's own function stands in for its parent's, but nothing replaces the game's tidying up.
static void bind_behaviors(lua_State *lua, const char *name, int table) {
    const struct vocabulary *vocabulary = vm_of(lua)->addon->all->vocabulary;
    for (int hook = 0; hook < BEHAVIOR_COUNT; hook++) {
        lua_pushstring(lua, vocabulary->hooks[hook].name);
        if (lua_rawget(lua, table) == LUA_TFUNCTION) {
            bind(lua, hook, name, hook == ON_FREE ? TIMING_USUAL : TIMING_REPLACE);
        } else if (lua_isnil(lua, -1)) {
            lua_pop(lua, 1);
        } else {
            vm_fail(lua, "fray.class: %s.%s: expected a function", name,
                    vocabulary->hooks[hook].name);
        }
    }
}

static int define_class(lua_State *lua) {
    struct addons *addons = vm_of(lua)->addon->all;
    const char *name = luaL_checkstring(lua, 1);
    entities_of(addons->fray, "a class");
    vm_check_context(lua);
    lua_settop(lua, 2);
    argument_table(lua, "fray.class");
    lua_pushliteral(lua, "extends");
    const char *parent = lua_rawget(lua, 2) == LUA_TNIL ? NULL : argument_string(lua, "extends");
    lua_pushvalue(lua, 2);
    const struct entity_class *class = addons_define_class(
        addons, name, parent,
        entity_description_defaults(lua, &addons->fray->setup.rules->game->entities, name));
    vm_check_context(lua);
    vm_push_kept(lua, "classes");
    push_members(lua, class, 2);
    lua_setfield(lua, -2, name);
    bind_behaviors(lua, name, 2);
    return 0;
}

void addon_api_add_hooks(lua_State *lua) {
    const struct vocabulary *vocabulary = vm_of(lua)->addon->all->vocabulary;
    for (uint32_t hook = 0; hook < vocabulary->hook_count; hook++) {
        lua_pushfstring(lua, "on_%s", vocabulary->hooks[hook].name);
        lua_pushinteger(lua, hook);
        lua_pushcclosure(lua, hook_into, 1);
        lua_rawset(lua, -3);
    }
    lua_pushcfunction(lua, define_class);
    lua_setfield(lua, -2, "class");
}
