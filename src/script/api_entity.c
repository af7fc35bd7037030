// Which table is which entity.
#include "script/api_entity.h"

#include "script/convert.h"

enum {
    INDEX_BITS = 16
};

// The living entities' tables, by 1 + their index.
static void push_tables(lua_State *lua) {
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_TABLES) == LUA_TNIL) {
        lua_pop(lua, 1);
        vm_push_kept(lua, "entities");
        lua_pushvalue(lua, -1);
        vm_pop_to_slot(lua, SLOT_TABLES);
    }
}

const char *const ENTITY_KEY_NAMES[] = {"id", "think", "touch", "blocked", "arrived", "use"};

enum occasion api_entity_occasion(enum entity_key key) {
    static const enum occasion OCCASIONS[] = {[-KEY_THINK] = ON_THINK,
                                              [-KEY_TOUCH] = ON_TOUCH,
                                              [-KEY_BLOCKED] = ON_BLOCKED,
                                              [-KEY_ARRIVED] = ON_ARRIVED,
                                              [-KEY_USE] = ON_USE};
    return OCCASIONS[-key];
}

// Each entity's table is made as it is prepared, if not before, so never by a call that only looks.
void api_entity_push(lua_State *lua, fray_handle handle) {
    if (!fray_entity_exists(vm_of(lua)->fray, handle)) {
        lua_pushnil(lua);
        return;
    }
    push_tables(lua);
    if (lua_rawgeti(lua, -1, handle.index + 1) != LUA_TTABLE) {
        lua_pop(lua, 1);
        lua_createtable(lua, 0, 1);
        lua_pushinteger(lua, (lua_Integer)handle.generation << INDEX_BITS | handle.index);
        lua_rawseti(lua, -2, KEY_HANDLE);
        vm_push_slot(lua, SLOT_ENTITY);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, handle.index + 1);
    }
    lua_replace(lua, -2);
}

fray_handle api_entity_unpack(lua_State *lua, int index) {
    lua_rawgeti(lua, index, KEY_HANDLE);
    lua_Unsigned number = (lua_Unsigned)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return (fray_handle){number & ((1 << INDEX_BITS) - 1), (uint32_t)(number >> INDEX_BITS)};
}

fray_handle api_entity_handle(lua_State *lua, int index) {
    if (!lua_istable(lua, index) || !lua_getmetatable(lua, index)) {
        return (fray_handle){0};
    }
    vm_push_slot(lua, SLOT_ENTITY);
    bool is_entity = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return is_entity ? api_entity_unpack(lua, index) : (fray_handle){0};
}

fray_handle api_entity_check(lua_State *lua, int index, const char *name) {
    fray_handle handle = api_entity_handle(lua, index);
    if (handle.generation == 0) {
        vm_fail(lua, "%s: expected an entity, got %s", name, convert_describe(lua, index));
    }
    if (!fray_entity_exists(vm_context(lua, name), handle)) {
        vm_fail(lua, "%s: the entity has been removed; ask fray.exists first", name);
    }
    return handle;
}

void api_entity_forget(lua_State *lua, fray_handle handle) {
    push_tables(lua);
    int table = lua_gettop(lua) + 1;
    if (lua_rawgeti(lua, -1, handle.index + 1) != LUA_TTABLE) {
        lua_pop(lua, 2);
        return;
    }
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_pop(lua, 1);
        if (!lua_isinteger(lua, -1) || lua_tointeger(lua, -1) != KEY_HANDLE) {
            lua_pushvalue(lua, -1);
            lua_pushnil(lua);
            lua_rawset(lua, table);
        }
    }
    lua_pushnil(lua);
    lua_rawseti(lua, table - 1, handle.index + 1);
    lua_pop(lua, 2);
}

// That of the nearest class that the add-on has defined.
static int push_own_class(lua_State *lua, const struct entity_class *class) {
    vm_push_kept(lua, "classes");
    for (; class && lua_getfield(lua, -1, class->name) == LUA_TNIL; class = class->parent) {
        lua_pop(lua, 1);
    }
    if (!class) {
        lua_pushnil(lua);
    }
    lua_replace(lua, -2);
    return lua_type(lua, -1);
}

int api_entity_push_class(lua_State *lua, const struct entity_record *record) {
    if (vm_of(lua)->addon) {
        return push_own_class(lua, record->class);
    }
    const fray_class *code = record->class->code;
    vm_push_slot(lua, SLOT_CLASSES);
    int type =
        lua_rawgeti(lua, -1, code ? code - vm_of(lua)->fray->entities->game->classes + 1 : 0);
    lua_replace(lua, -2);
    return type;
}

void api_entity_push_function(lua_State *lua, int index, const struct entity_record *record,
                              enum entity_key key) {
    if (lua_rawgeti(lua, index, key) == LUA_TNIL) {
        lua_pop(lua, 1);
        if (api_entity_push_class(lua, record) == LUA_TTABLE) {
            lua_getfield(lua, -1, ENTITY_KEY_NAMES[-key]);
            lua_replace(lua, -2);
        }
    }
}
