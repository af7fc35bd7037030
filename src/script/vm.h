// A Lua VM, and the limits on its time and memory.
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <setjmp.h>

#include "base/files.h"
#include "base/watchdog.h"
#include "match/context.h"
#include "script/heap.h"

enum {
    VM_MAX_MEMORY = 64 << 20,
    VM_MAX_RANGE = 1 << 22, // The most steps that one library call may take through a table.
    VM_PLACE_SIZE = LUA_IDSIZE + 16,
};

// The engine's entries in the registry.
enum slot {
    SLOT_LIBRARIES = LUA_RIDX_LAST + 2, // Name to table, for each table that the engine made.
    SLOT_MODULES,                       // File name to what it returned.
    SLOT_NEW_MODULES,                   // The same for those that have no landmarks yet.
    SLOT_DECLARATIONS,                  // What fray.game returned, to its argument and its place.
    SLOT_LANDMARKS,                     // See landmarks.h.
    SLOT_PROTOTYPES,                    // See prototypes.h.
    SLOT_OPTIONS,
    SLOT_SCENE,
    SLOT_ENTITY,    // The metatable of entities.
    SLOT_VECTOR,    // The metatable of vectors.
    SLOT_CLASSES,   // An entity game's, from 1, in the order of their names.
    SLOT_HOOKS,     // Its functions, from 1, by enum hook.
    SLOT_DETAILS,   // An add-on's: the metatable of each hook's details, by 1 + its number.
    SLOT_PRISTINE,  // An add-on's: a copy of each library, from before its file ran.
    SLOT_STATE,     // The match's state, or a house bot's or a translation's memory.
    SLOT_KEPT,      // What the engine keeps with that, by name; or nil. See vm_push_kept.
    SLOT_TABLES,    // A short cut to the entities' tables, which are kept; or nil.
    SLOT_FUNCTIONS, // The game's functions, from here on, by enum call.
};

enum overrun {
    OVERRUN_NONE,
    OVERRUN_TIME,
    OVERRUN_MEMORY,
    OVERRUN_INSTRUCTIONS,
};

struct vm {
    lua_State *lua;
    struct heap heap;
    struct files *files;
    enum file_use file_use;    // Of the files that it requires.
    fray_context *fray;        // NULL while the game is being loaded.
    const fray_value *options; // The items that fray.options was last filled from.
    struct log load_log;       // Where prints go until then.

    struct addon *addon; // The script that it runs; or NULL, if it runs a game.
    size_t max_memory;
    int64_t instructions_left; // Of an add-on's call.
    struct watchdog_guard guard;
    size_t outer_loans; // How many entities were on loan as the innermost vm_run began.
    int catching;       // How many of Lua's own `pcall`s are in progress.

    // An overrun lasts until the VM is reset: no pcall can swallow it, and no more Lua runs.
    volatile enum overrun overrun;
    volatile bool allocating;
    const char *volatile compiling; // The title of that file, or NULL.
    char place[VM_PLACE_SIZE];      // Where it happened.
    bool deep;                      // Whether that was under very many calls.
    sigjmp_buf *volatile escape;    // Out of the innermost vm_run; NULL outside any.
    volatile bool broken;           // A call has been left by force.

    // Memory for C code that a Lua error may jump out of.
    struct buffer bytes;
    struct json_t *json;

    bool reusable; // Whether it has a snapshot.
    struct vm *next_idle;
};

static inline struct vm *vm_of(lua_State *lua) {
    return *(struct vm **)lua_getextraspace(lua);
}

static inline void vm_push_slot(lua_State *lua, int slot) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, slot);
}

static inline void vm_pop_to_slot(lua_State *lua, int slot) {
    lua_rawseti(lua, LUA_REGISTRYINDEX, slot);
}

// Pushes a table of the engine's, which is made on first use and saved with the state.
void vm_push_kept(lua_State *lua, const char *name);

// A VM with no libraries. Lua seeds its string hashes with its own address, which `variant` shifts.
struct vm *vm_create(struct files *files, size_t variant);
void vm_free(struct vm *vm);

// Remembers the VM as it is now, and makes it so again.
void vm_snapshot(struct vm *vm);
void vm_reset(struct vm *vm);

// In place of a snapshot: keeps its heap small, for a VM that is one of many and is not used again.
void vm_economize(struct vm *vm);

// The only way into a VM, inside a watchdog's call. The body finds `data` as its first argument,
// and may raise Lua errors, which come back with their file and line. A function that Lua has
// called may come in again; vm_check_context then passes the error on.
bool vm_run(struct vm *vm, lua_CFunction body, void *data, struct error *error);

// Ends the loans of entities since the innermost vm_run began: Lua has handles, not pointers. So a
// loop that changes many and searches among them does not have each read again and again. The
// caller must hold no entity, as at the start of a function that Lua has called.
void vm_recall_loans(lua_State *lua);

// Raises an error if the VM has overrun. Long loops in C call this, as no hook can stop them.
void vm_check(lua_State *lua);

// Collects the garbage, and overruns if too much is left.
void vm_judge_memory(struct vm *vm);

// Whether it may hold functions of that file.
bool vm_knows(const struct vm *vm, const struct file *file);

// Makes the C function on top of the stack one that an add-on can be forced out of, as it owns
// nothing outside the heap and has one upvalue at most.
void vm_mark_abandonable(lua_State *lua);

// Raises an error at the Lua line that called the running C function.
_Noreturn void vm_raise(lua_State *lua, const struct error *error);
_Noreturn void vm_fail(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);

// The context for a function that needs a match, or a house bot, to be running.
fray_context *vm_context(lua_State *lua, const char *function);

// Turns a mistake that the contract's functions have just reported into a Lua error.
void vm_check_context(lua_State *lua);
