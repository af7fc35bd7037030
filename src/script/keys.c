#include "script/keys.h"

#include <stdlib.h>

#include "script/api_entity.h"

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

struct keys keys_sort_and_hold(lua_State *lua, int table) {
    struct keys keys = keys_sort(lua, table, 0);
    lua_createtable(lua, (int)keys.count + 1, 0);
    lua_insert(lua, -2);
    lua_Integer count = 1;
    lua_rawseti(lua, -2, count);
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, -3, ++count);
    }
    return keys;
}

// By index, so that players come in the order of their seats. It is 0 for what is no entity.
static lua_Integer entity_rank(lua_State *lua, int index) {
    fray_handle handle = api_entity_handle(lua, index);
    return handle.generation ? (lua_Integer)handle.index << 32 | handle.generation : 0;
}

// Two have one rank only if a script has forged a handle.
lua_Integer keys_push_entities(lua_State *lua, int table) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    int by_rank = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, by_rank + 1)) {
        if (lua_type(lua, -2) > LUA_TSTRING) {
            lua_Integer rank = entity_rank(lua, -2);
            if (rank == 0 || lua_rawgeti(lua, by_rank, rank) != LUA_TNIL) {
                lua_settop(lua, by_rank);
                return -1;
            }
            lua_pushvalue(lua, by_rank + 1);
            lua_rawseti(lua, by_rank, rank);
        }
    }
    struct keys ranks = keys_sort(lua, by_rank, 0);
    lua_createtable(lua, (int)ranks.count, 0);
    for (size_t i = 0; i < ranks.count; i++) {
        lua_rawgeti(lua, by_rank, ranks.sorted[i].integer);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_replace(lua, by_rank);
    lua_settop(lua, by_rank);
    return (lua_Integer)ranks.count;
}

void keys_push_at(lua_State *lua, const struct keys *keys, size_t place) {
    if (place < keys->count) {
        key_push(lua, &keys->sorted[place]);
    } else {
        lua_rawgeti(lua, -1, (lua_Integer)(place - keys->count) + 1);
    }
}

// A function is named before a table, so that Lua's own order does not show in the message.
_Noreturn static void refuse_keys(lua_State *lua, int table) {
    const char *type_name = "table";
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        type_name = lua_isfunction(lua, -2) ? "function" : type_name;
    }
    vm_fail(lua,
            "cannot visit a table that has a %s as a key, as their order would differ between "
            "runs; use numbers, strings or entities as keys",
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

// Adds those that are entities to the list on top of the stack, and returns its new length.
static lua_Integer list_entities(lua_State *lua, int table, lua_Integer listed) {
    lua_Integer count = keys_push_entities(lua, table);
    if (count < 0) {
        refuse_keys(lua, table);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        lua_rawseti(lua, -3, listed + i);
    }
    lua_pop(lua, 1);
    return listed + count;
}

// Pushes the list of the table's keys and their count. A plain sequence needs no list.
static void push_key_list(lua_State *lua, int table) {
    lua_Integer sequence = keys_count_sequence(lua, table);
    struct keys keys = keys_sort(lua, table, sequence);
    if (keys.count > 0 || keys.unordered) {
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
    lua_Integer count = sequence + (lua_Integer)keys.count;
    lua_pushinteger(lua, keys.unordered ? list_entities(lua, table, count) : count);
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

static struct key ranked_key_at(lua_State *lua, int index) {
    struct key key = key_at(lua, index);
    key.integer = key.kind == KEY_OBJECT ? entity_rank(lua, index) : key.integer;
    return key;
}

// Keeps nothing between calls, so each step but one along a sequence reads the whole table.
int keys_next(lua_State *lua) {
    enum {
        TABLE = 1,
        AFTER,
        BEST,
    };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, AFTER);
    bool starting = lua_isnil(lua, AFTER);
    struct key after = ranked_key_at(lua, AFTER);
    struct key best = {.kind = KEY_OBJECT, .integer = LUA_MAXINTEGER};
    if (after.kind == KEY_INTEGER && after.integer < LUA_MAXINTEGER) {
        lua_pushinteger(lua, after.integer + 1);
        if (lua_rawgeti(lua, TABLE, after.integer + 1) != LUA_TNIL) {
            return 2;
        }
    }
    lua_settop(lua, AFTER);
    lua_pushnil(lua);
    bool tied = false;
    for (lua_pushnil(lua); lua_next(lua, TABLE); lua_pop(lua, 1)) {
        struct key key = ranked_key_at(lua, -2);
        if (key.kind == KEY_OBJECT && key.integer == 0) {
            refuse_keys(lua, TABLE);
        }
        int order = starting || key_compare(&key, &after) > 0 ? key_compare(&key, &best) : 1;
        if (order <= 0) {
            tied = order == 0;
            best = key;
            lua_copy(lua, -2, BEST);
        }
    }
    if (tied) {
        refuse_keys(lua, TABLE);
    }
    lua_pushvalue(lua, BEST);
    return lua_rawget(lua, TABLE) == LUA_TNIL ? 1 : 2;
}

bool keys_step(lua_State *lua, int table) {
    if (vm_of(lua)->catching == 0) {
        return lua_next(lua, table);
    }
    vm_check(lua);
    lua_pushvalue(lua, table);
    lua_insert(lua, -2);
    lua_pushcfunction(lua, keys_next);
    lua_insert(lua, -3);
    lua_call(lua, 2, 2);
    bool found = !lua_isnil(lua, -2);
    lua_pop(lua, found ? 0 : 2);
    return found;
}
