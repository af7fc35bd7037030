#include "script/keys.h"

#include <stdlib.h>

struct key key_at(lua_State *lua, int index) {
    size_t size;
    switch (lua_type(lua, index)) {
    case LUA_TSTRING: {
        const char *text = lua_tolstring(lua, index, &size);
        return (struct key){.kind = KEY_STRING, .size = (uint32_t)size, .text = text};
    }
    case LUA_TNUMBER: {
        int whole;
        lua_Integer integer = lua_tointegerx(lua, index, &whole);
        return whole ? (struct key){.kind = KEY_INTEGER, .integer = integer}
                     : (struct key){.kind = KEY_FLOAT, .number = lua_tonumber(lua, index)};
    }
    case LUA_TBOOLEAN:
        return (struct key){.kind = KEY_BOOLEAN, .integer = lua_toboolean(lua, index)};
    default:
        return (struct key){.kind = KEY_OBJECT};
    }
}

void key_push(lua_State *lua, const struct key *key) {
    if (key->kind == KEY_STRING) {
        lua_pushlstring(lua, key->text, key->size);
    } else if (key->kind == KEY_INTEGER) {
        lua_pushinteger(lua, key->integer);
    } else if (key->kind == KEY_FLOAT) {
        lua_pushnumber(lua, key->number);
    } else {
        lua_pushboolean(lua, key->integer != 0);
    }
}

#define ORDER_OF(first, second) (((first) > (second)) - ((first) < (second)))

int key_compare(const struct key *first, const struct key *second) {
    if (first->kind != second->kind) {
        return ORDER_OF(first->kind, second->kind);
    }
    if (first->kind == KEY_STRING) {
        int order = memcmp(first->text, second->text,
                           first->size < second->size ? first->size : second->size);
        return order != 0 ? order : ORDER_OF(first->size, second->size);
    }
    return first->kind == KEY_FLOAT ? ORDER_OF(first->number, second->number)
                                    : ORDER_OF(first->integer, second->integer);
}

static int compare_for_qsort(const void *first, const void *second) {
    return key_compare(first, second);
}

lua_Integer keys_count_sequence(lua_State *lua, int table) {
    lua_Integer count = 0;
    while (lua_rawgeti(lua, table, count + 1) != LUA_TNIL) {
        lua_pop(lua, 1);
        count++;
    }
    lua_pop(lua, 1);
    return count;
}

struct keys keys_sort(lua_State *lua, int table, lua_Integer skipped) {
    size_t total = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        total++;
    }
    if (total == (size_t)skipped) {
        lua_pushnil(lua);
        return (struct keys){0};
    }
    struct key *sorted = lua_newuserdatauv(lua, (total - (size_t)skipped) * sizeof *sorted, 0);
    struct keys keys = {.sorted = sorted};
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        struct key key = key_at(lua, -2);
        if (key.kind == KEY_OBJECT) {
            keys.unordered = luaL_typename(lua, -2);
        } else if (key.kind != KEY_INTEGER || key.integer < 1 || key.integer > skipped) {
            sorted[keys.count++] = key;
        }
    }
    vm_of(lua)->allocating = true; // qsort may call malloc, and must not be jumped out of.
    qsort(sorted, keys.count, sizeof *sorted, compare_for_qsort);
    vm_of(lua)->allocating = false;
    return keys;
}

_Noreturn static void refuse_key(lua_State *lua, const char *type_name) {
    vm_fail(lua,
            "cannot visit a table that has a %s as a key, as their order would differ between "
            "runs; use numbers or strings as keys",
            type_name);
}

enum {
    WALK_TABLE = 1,
    WALK_KEYS,
    WALK_COUNT,
    WALK_DONE
};

// Visits the keys that the table had at the start, but not those that have been cleared since.
static int walk(lua_State *lua) {
    bool listed = lua_istable(lua, lua_upvalueindex(WALK_KEYS));
    lua_Integer count = lua_tointeger(lua, lua_upvalueindex(WALK_COUNT));
    for (lua_Integer place = lua_tointeger(lua, lua_upvalueindex(WALK_DONE)) + 1; place <= count;
         place++) {
        if (listed) {
            lua_rawgeti(lua, lua_upvalueindex(WALK_KEYS), place);
        } else {
            lua_pushinteger(lua, place);
        }
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(WALK_TABLE)) != LUA_TNIL) {
            lua_pushinteger(lua, place);
            lua_replace(lua, lua_upvalueindex(WALK_DONE));
            return 2;
        }
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    return 1;
}

// Pushes the list of the table's keys and their count. A plain sequence needs no list.
static void push_key_list(lua_State *lua, int table) {
    lua_Integer sequence = keys_count_sequence(lua, table);
    struct keys keys = keys_sort(lua, table, sequence);
    if (keys.unordered) {
        refuse_key(lua, keys.unordered);
    }
    if (keys.count > 0) {
        lua_createtable(lua, (int)sequence + (int)keys.count, 0);
        lua_Integer listed = 0;
        size_t next = 0;
        for (; next < keys.count && keys.sorted[next].kind == KEY_INTEGER &&
               keys.sorted[next].integer < 1;
             next++) {
            key_push(lua, &keys.sorted[next]);
            lua_rawseti(lua, -2, ++listed);
        }
        for (lua_Integer key = 1; key <= sequence; key++) {
            lua_pushinteger(lua, key);
            lua_rawseti(lua, -2, ++listed);
        }
        for (; next < keys.count; next++) {
            key_push(lua, &keys.sorted[next]);
            lua_rawseti(lua, -2, ++listed);
        }
        lua_remove(lua, -2);
    }
    lua_pushinteger(lua, sequence + (lua_Integer)keys.count);
}

int keys_pairs(lua_State *lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushvalue(lua, 1);
    push_key_list(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, walk, WALK_DONE);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

// Keeps nothing between calls, so each step but one along a sequence reads the whole table.
int keys_next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    bool starting = lua_isnil(lua, 2);
    struct key after = key_at(lua, 2);
    struct key best = {.kind = KEY_OBJECT};
    if (after.kind == KEY_INTEGER && after.integer < LUA_MAXINTEGER) {
        lua_pushinteger(lua, after.integer + 1);
        if (lua_rawgeti(lua, 1, after.integer + 1) != LUA_TNIL) {
            return 2;
        }
    }
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        struct key key = key_at(lua, -2);
        if (key.kind == KEY_OBJECT) {
            refuse_key(lua, luaL_typename(lua, -2));
        }
        if ((starting || key_compare(&key, &after) > 0) && key_compare(&key, &best) < 0) {
            best = key;
        }
    }
    if (best.kind == KEY_OBJECT) {
        lua_pushnil(lua);
        return 1;
    }
    key_push(lua, &best);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, 1);
    return 2;
}
