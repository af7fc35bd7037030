// The `table` library: a stable sort, and bounds on loops that no hook can interrupt.
#include "script/library.h"

#include <lualib.h>

static void check_range(lua_State *lua, const char *function, lua_Integer first, lua_Integer last) {
    if (last > first && (lua_Unsigned)last - (lua_Unsigned)first >= VM_MAX_RANGE) {
        vm_fail(lua, "table.%s: the range from %lld to %lld is longer than the limit of %d",
                function, first, last, VM_MAX_RANGE);
    }
}

static lua_Integer length(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    return luaL_len(lua, 1);
}

static int concatenate(lua_State *lua) {
    lua_Integer last = lua_isnoneornil(lua, 4) ? length(lua) : luaL_checkinteger(lua, 4);
    check_range(lua, "concat", luaL_optinteger(lua, 3, 1), last);
    return library_call_original(lua);
}

static int insert(lua_State *lua) {
    if (lua_gettop(lua) == 3) {
        check_range(lua, "insert", luaL_checkinteger(lua, 2), length(lua));
    }
    return library_call_original(lua);
}

static int remove_item(lua_State *lua) {
    if (!lua_isnoneornil(lua, 2)) {
        check_range(lua, "remove", luaL_checkinteger(lua, 2), length(lua));
    }
    return library_call_original(lua);
}

static int move(lua_State *lua) {
    check_range(lua, "move", luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
    return library_call_original(lua);
}

// The stack of `sort`. It sorts the items' places, and moves the items once, at the end.
enum {
    SORT_TABLE = 1,
    SORT_ORDER,
    SORT_ITEMS
};

static bool goes_before(lua_State *lua, uint32_t first, uint32_t second) {
    bool ordered = !lua_isnil(lua, SORT_ORDER);
    vm_check(lua);
    lua_pushvalue(lua, SORT_ORDER);
    lua_rawgeti(lua, SORT_ITEMS, first);
    lua_rawgeti(lua, SORT_ITEMS, second);
    if (ordered) {
        lua_call(lua, 2, 1);
    }
    bool before = ordered ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_pop(lua, ordered ? 1 : 3);
    return before;
}

static void merge_sort(lua_State *lua, uint32_t *places, uint32_t *spare, size_t count) {
    size_t half = count / 2;
    if (half == 0) {
        return;
    }
    merge_sort(lua, places, spare, half);
    merge_sort(lua, places + half, spare, count - half);
    memcpy(spare, places, half * sizeof *places);
    for (size_t left = 0, right = half, merged = 0; left < half; merged++) {
        bool from_right = right < count && goes_before(lua, places[right], spare[left]);
        places[merged] = from_right ? places[right++] : spare[left++];
    }
}

static int sort(lua_State *lua) {
    lua_Integer last = length(lua);
    check_range(lua, "sort", 1, last);
    if (!lua_isnoneornil(lua, SORT_ORDER)) {
        luaL_checktype(lua, SORT_ORDER, LUA_TFUNCTION);
    }
    uint32_t count = last > 0 ? (uint32_t)last : 0;
    lua_settop(lua, SORT_ORDER);
    lua_createtable(lua, (int)count, 0);
    uint32_t *places = lua_newuserdatauv(lua, (count + count / 2) * sizeof *places, 0);
    for (uint32_t i = 0; i < count; i++) {
        places[i] = i + 1;
        lua_geti(lua, SORT_TABLE, i + 1);
        lua_rawseti(lua, SORT_ITEMS, i + 1);
    }
    merge_sort(lua, places, places + count, count);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, SORT_ITEMS, places[i]);
        lua_seti(lua, SORT_TABLE, i + 1);
    }
    return 0;
}

const struct library TABLE_LIBRARY = {
    .name = "table",
    .open = luaopen_table,
    .kept = FRAY_STRINGS("pack", "unpack"), // The size of Lua's stack bounds these.
    .mended =
        (const luaL_Reg[]){
            {"concat", concatenate},
            {"insert", insert},
            {"move", move},
            {"remove", remove_item},
            {"sort", sort},
            {0},
        },
};
