#include "script/addon/snapshot.h"

#include "script/state.h"

// The saved table has these keys, and one for each library that has changed. A change has the new
// values under their own keys, and the two keys after these only if it needs them.
static const char STATE_KEY[] = "state";
static const char MODULES_KEY[] = "modules";
static const char REMOVED_KEY[] = "#removed";
static const char METATABLE_KEY[] = "#metatable";

// With a key and its value on top of the stack: sets that in a table, and leaves the key.
static void copy_entry(lua_State *lua, int table) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, table);
}

void snapshot_prepare(lua_State *lua) {
    vm_push_slot(lua, SLOT_PRISTINE);
    vm_push_slot(lua, SLOT_LIBRARIES);
    int libraries = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, libraries); copy_entry(lua, libraries - 1)) {
        int library = lua_gettop(lua);
        lua_newtable(lua);
        for (lua_pushnil(lua); lua_next(lua, library);) {
            copy_entry(lua, library + 1);
        }
        if (lua_getmetatable(lua, library)) {
            lua_setmetatable(lua, library + 1);
        }
        lua_replace(lua, library);
    }
    lua_pop(lua, 2);
}

// Of the key under the top of the stack: whether a table has the value on top for it; or any value.
static bool holds(lua_State *lua, int table, bool any) {
    lua_pushvalue(lua, -2);
    bool found = lua_rawget(lua, table) != LUA_TNIL && (any || lua_rawequal(lua, -1, -2));
    lua_pop(lua, 1);
    return found;
}

static void push_metatable(lua_State *lua, int table) {
    if (!lua_getmetatable(lua, table)) {
        lua_pushboolean(lua, false);
    }
}

// Pushes how a library differs from its pristine copy, and returns whether it does.
static bool push_change(lua_State *lua, int library, int pristine) {
    lua_newtable(lua);
    int change = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, library); lua_settop(lua, change + 1)) {
        if (!holds(lua, pristine, false)) {
            copy_entry(lua, change);
        }
    }
    for (lua_pushnil(lua); lua_next(lua, pristine); lua_settop(lua, change + 1)) {
        if (!holds(lua, library, true)) {
            luaL_getsubtable(lua, change, REMOVED_KEY);
            lua_pushvalue(lua, change + 1);
            lua_pushboolean(lua, true);
            lua_rawset(lua, -3);
        }
    }
    push_metatable(lua, library);
    push_metatable(lua, pristine);
    if (!lua_rawequal(lua, -1, -2)) {
        lua_pop(lua, 1);
        lua_setfield(lua, change, METATABLE_KEY);
    }
    lua_settop(lua, change);
    lua_pushnil(lua);
    bool differs = lua_next(lua, change);
    lua_settop(lua, change);
    return differs;
}

static int save_whole(lua_State *lua) {
    vm_push_slot(lua, SLOT_LIBRARIES);
    vm_push_slot(lua, SLOT_PRISTINE);
    lua_newtable(lua);
    int root = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, root - 2); lua_settop(lua, root + 1)) {
        lua_pushvalue(lua, root + 1);
        lua_rawget(lua, root - 1);
        if (push_change(lua, root + 2, root + 3)) {
            lua_setfield(lua, root, lua_tostring(lua, root + 1));
        }
    }
    vm_push_slot(lua, SLOT_STATE);
    lua_setfield(lua, root, STATE_KEY);
    vm_push_slot(lua, SLOT_MODULES);
    lua_setfield(lua, root, MODULES_KEY);
    state_save(lua, "script");
    return 0;
}

static int save_state(lua_State *lua) {
    vm_push_slot(lua, SLOT_STATE);
    state_save_alone(lua, "state");
    return 0;
}

static int take_field(lua_State *lua, int table, const char *key) {
    lua_pushstring(lua, key);
    int type = lua_rawget(lua, table);
    lua_pushstring(lua, key);
    lua_pushnil(lua);
    lua_rawset(lua, table);
    return type;
}

static void apply_change(lua_State *lua, int library, int change) {
    if (take_field(lua, change, REMOVED_KEY) == LUA_TTABLE) {
        for (lua_pushnil(lua); lua_next(lua, -2); copy_entry(lua, library)) {
            lua_pop(lua, 1);
            lua_pushnil(lua);
        }
    }
    if (take_field(lua, change, METATABLE_KEY) == LUA_TTABLE) {
        state_attach_metatable(lua, library);
    }
    for (lua_pushnil(lua); lua_next(lua, change);) {
        copy_entry(lua, library);
    }
}

static int load_whole(lua_State *lua) {
    vm_push_slot(lua, SLOT_LIBRARIES);
    state_load(lua, *(const struct span *)lua_touserdata(lua, 1));
    int root = lua_gettop(lua);
    if (take_field(lua, root, STATE_KEY) != LUA_TTABLE ||
        take_field(lua, root, MODULES_KEY) != LUA_TTABLE) {
        vm_fail(lua, "the saved script is damaged");
    }
    vm_pop_to_slot(lua, SLOT_MODULES);
    vm_pop_to_slot(lua, SLOT_STATE);
    for (lua_pushnil(lua); lua_next(lua, root); lua_settop(lua, root + 1)) {
        lua_pushvalue(lua, root + 1);
        if (lua_rawget(lua, root - 1) == LUA_TTABLE && lua_istable(lua, root + 2)) {
            apply_change(lua, root + 3, root + 2);
        }
    }
    return 0;
}

static int load_state(lua_State *lua) {
    state_load(lua, *(const struct span *)lua_touserdata(lua, 1));
    vm_pop_to_slot(lua, SLOT_STATE);
    return 0;
}

// This comes at no fixed moment, so it must not trip the script's own limits: it has a game's.
static bool run_unmetered(struct vm *vm, lua_CFunction body, void *data, struct error *error) {
    vm->max_memory = VM_MAX_MEMORY;
    vm->guard.limit_ms = WATCHDOG_LIMIT_MS;
    int elapsed_ms = watchdog_exchange_elapsed(0);
    bool succeeded = vm_run(vm, body, data, error);
    watchdog_exchange_elapsed(elapsed_ms);
    if (vm->overrun == OVERRUN_NONE) {
        vm->max_memory = addon_memory_limit(vm->addon);
        vm_judge_memory(vm); // For the garbage that it has left.
    } else {
        error->code = ERROR_BUSY;
    }
    return succeeded;
}

bool snapshot_save(struct addon *addon, bool whole, struct buffer *out, struct error *error) {
    struct vm *vm = addon->vm;
    bool saved = run_unmetered(vm, whole ? save_whole : save_state, NULL, error);
    buffer_append(out, vm->bytes.bytes, saved ? vm->bytes.size : 0);
    return saved;
}

bool snapshot_load(struct addon *addon, bool whole, struct span saved, struct error *error) {
    return run_unmetered(addon->vm, whole ? load_whole : load_state, &saved, error);
}
