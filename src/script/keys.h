// A table's keys in an order that is the same in every process: integers rising, then strings by
// their bytes, then other numbers rising, then false and true, then entities by their handles.
// Lua's own order is not.
#pragma once

#include "script/vm.h"

enum key_kind {
    KEY_INTEGER,
    KEY_STRING,
    KEY_FLOAT,
    KEY_BOOLEAN,
    KEY_OBJECT, // A table or a function, which has only an address to be ordered by; or an entity.
};

struct key {
    enum key_kind kind;
    uint32_t size; // Of a string.
    union {
        lua_Integer integer; // Or a boolean.
        lua_Number number;
        const char *text; // Lasts while the string is a key of the table.
    };
};

struct keys {
    const struct key *sorted;
    size_t count;
    const char *unordered; // The type's name, if keys were left out for being objects.
};

struct key key_at(lua_State *lua, int index);
void key_push(lua_State *lua, const struct key *key);
int key_compare(const struct key *first, const struct key *second);

// How many of the keys 1, 2, 3… the table has before the first gap.
lua_Integer keys_count_sequence(lua_State *lua, int table);

// Sorts a table's keys, but for those from 1 to `skipped`. Pushes one value, which owns the result.
struct keys keys_sort(lua_State *lua, int table, lua_Integer skipped);

// The same for all of them, where Lua may run meanwhile and change the table.
struct keys keys_sort_and_hold(lua_State *lua, int table);

// For a table with such keys: pushes the list of them in order, and returns its length; or -1,
// if one is no entity.
lua_Integer keys_push_entities(lua_State *lua, int table);

// Pushes a key by its place among those sorted, and after them in that list, on top of the stack.
void keys_push_at(lua_State *lua, const struct keys *keys, size_t place);

// As lua_next, for a loop that stops at the first mistake. Under a `pcall`, which lets Lua see
// which that is, it takes the time to go in this order.
bool keys_step(lua_State *lua, int table);

// Lua's `pairs` and `next`, in this order.
int keys_pairs(lua_State *lua);
int keys_next(lua_State *lua);
