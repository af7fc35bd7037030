#include "script/vm.h"

#include <jansson.h>
#include <stdlib.h>

#include "base/memory.h"
#include "match/addons/addon.h"
#include "match/addons/shares.h"
#include "match/entity_table.h"
#include "script/traceback.h"

// Going over the limit is judged at a later instruction, after a full collection, so that garbage
// never counts and the place is known. Only far beyond that is memory refused outright.
enum {
    REFUSAL_FACTOR = 3,
    LARGEST_STACK_SIZE = 24 << 20
};

enum {
    SUSPECT_DEPTH = 10000,
    VARIANT_COUNT = 61,
    MARK_UPVALUE = 3, // Where the iterator of string.gmatch has a userdata.
};

static void note_place(struct vm *vm) {
    lua_Debug frame;
    if (!vm->place[0] && traceback_find_line(vm->lua, 0, &frame) >= 0) {
        snprintf(vm->place, sizeof vm->place, "%s:%d: ", frame.short_src, frame.currentline);
        vm->deep = lua_getstack(vm->lua, SUSPECT_DEPTH, &frame);
    }
}

static void inspect_soon(struct vm *vm);

void vm_check(lua_State *lua) {
    struct vm *vm = vm_of(lua);
    if (vm->addon && vm->overrun == OVERRUN_NONE && vm->addon == vm->addon->all->current &&
        share_is_overdrawn(vm->addon)) {
        vm->overrun = OVERRUN_MEMORY;
    }
    if (vm->overrun != OVERRUN_NONE) {
        if (vm->broken) { // Lua would unwind to a call that is no longer there.
            siglongjmp(*vm->escape, 1);
        }
        note_place(vm);
        inspect_soon(vm); // For whatever is to be closed on the way out.
        lua_pushnil(lua); // vm_run has the words for it.
        lua_error(lua);
    }
}

void vm_judge_memory(struct vm *vm) {
    if (vm->overrun == OVERRUN_NONE && vm->heap.books.used > vm->max_memory) {
        lua_gc(vm->lua, LUA_GCCOLLECT);
        if (vm->heap.books.used > vm->max_memory) {
            vm->overrun = OVERRUN_MEMORY;
        }
    }
}

static void inspect(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    vm_judge_memory(vm_of(lua));
    vm_check(lua);
    lua_sethook(lua, NULL, 0, 0);
}

// No hook is set while all is well, as any hook nearly halves Lua's speed. A library's loop
// that calls only C functions runs no instruction.
static void inspect_soon(struct vm *vm) {
    lua_sethook(vm->lua, inspect, LUA_MASKCOUNT | (vm->addon ? LUA_MASKCALL : 0), 1);
}

static void *refuse_memory(struct vm *vm, const void *piece, size_t size) {
    vm->overrun = OVERRUN_MEMORY;
    inspect_soon(vm);
    if (!piece || size > LARGEST_STACK_SIZE) { // The stack cannot be read while it is being moved.
        note_place(vm);
    }
    return NULL;
}

static void *allocate(void *data, void *piece, size_t old_size, size_t size) {
    struct vm *vm = data;
    struct heap_books *books = &vm->heap.books;
    old_size = piece ? old_size : 0;
    if (size > old_size &&
        (size > vm->max_memory || books->used + size > REFUSAL_FACTOR * vm->max_memory)) {
        return refuse_memory(vm, piece, size);
    }
    vm->allocating = true;
    void *resized = heap_resize(&vm->heap, piece, old_size, size);
    vm->allocating = false;
    // An add-on's hook is set already, and setting it anew would upset its count.
    if (size > old_size && books->used > vm->max_memory && !vm->addon) {
        inspect_soon(vm);
    }
    return resized;
}

void vm_mark_abandonable(lua_State *lua) {
    lua_CFunction function = lua_tocfunction(lua, -1);
    int first = lua_gettop(lua);
    lua_getupvalue(lua, first, 1);
    lua_remove(lua, first);
    lua_settop(lua, first + MARK_UPVALUE - 2);
    lua_pushlightuserdata(lua, NULL);
    lua_pushcclosure(lua, function, MARK_UPVALUE);
}

// A match goes on without an add-on, which therefore never jumps out of the engine's own work.
static bool can_abandon(const struct vm *vm) {
    lua_Debug frame;
    return !vm->allocating &&
           (vm->compiling ||
            (traceback_find_line(vm->lua, 0, &frame) > 0 &&
             (!vm->addon || lua_isuserdata(vm->lua, lua_upvalueindex(MARK_UPVALUE)))));
}

// A call that ignores the hook is stuck in a library function, such as a pattern that backtracks.
// Jumping out leaves the VM in pieces, but it owns nothing outside its heap, and never runs again.
static void interrupt(void *data, bool force) {
    struct vm *vm = data;
    if (vm->overrun == OVERRUN_NONE) {
        vm->overrun = OVERRUN_TIME;
    }
    inspect_soon(vm);
    if (force && can_abandon(vm)) {
        if (vm->compiling) {
            snprintf(vm->place, sizeof vm->place, "%s:1: ", vm->compiling);
        }
        note_place(vm);
        vm->compiling = NULL;
        vm->broken = true;
        siglongjmp(*vm->escape, 1);
    }
}

struct vm *vm_create(struct files *files, size_t variant) {
    struct vm *vm = memory_zeroed(sizeof *vm);
    vm->files = files;
    vm->max_memory = VM_MAX_MEMORY;
    vm->guard = (struct watchdog_guard){interrupt, vm, WATCHDOG_LIMIT_MS};
    heap_start(&vm->heap);
    heap_resize(&vm->heap, NULL, 0, variant % VARIANT_COUNT * HEAP_GRAIN);
    vm->lua = lua_newstate(allocate, vm);
    *(struct vm **)lua_getextraspace(vm->lua) = vm;
    return vm;
}

// No finalizer can be set, so there is nothing for lua_close to do.
void vm_free(struct vm *vm) {
    heap_free(&vm->heap);
    buffer_free(&vm->bytes);
    json_decref(vm->json);
    free(vm);
}

void vm_snapshot(struct vm *vm) {
    lua_gc(vm->lua, LUA_GCCOLLECT);
    heap_snapshot(&vm->heap);
    vm->reusable = true;
}

void vm_economize(struct vm *vm) {
    lua_gc(vm->lua, LUA_GCGEN, 0, 0);
}

void vm_reset(struct vm *vm) {
    heap_restore(&vm->heap);
    vm->fray = NULL;
    vm->file_use = FILE_RULES;
    vm->overrun = OVERRUN_NONE;
    vm->place[0] = '\0';
    vm->deep = false;
    vm->catching = 0;
    vm->broken = false;
}

bool vm_knows(const struct vm *vm, const struct file *file) {
    return vm->addon ? addon_knows(vm->addon, file)
                     : file->use == FILE_RULES && files_is_module(file->name);
}

static bool report_overrun(const struct vm *vm, struct error *error) {
    if (vm->overrun == OVERRUN_TIME) {
        return error_set(
            error, ERROR_GAME,
            "%sthe game ran for over %d ms without returning; is this an endless loop?", vm->place,
            WATCHDOG_LIMIT_MS);
    }
    return error_set(error, ERROR_GAME, "%sthe game used more than its %d MiB of memory%s",
                     vm->place, VM_MAX_MEMORY >> 20,
                     vm->deep ? "; is this endless recursion?" : "");
}

static bool call_protected(struct vm *vm, lua_CFunction body, void *data, struct error *error) {
    lua_State *lua = vm->lua;
    int top = lua_gettop(lua);
    lua_pushcfunction(lua, traceback_describe_error);
    lua_pushcfunction(lua, body);
    lua_pushlightuserdata(lua, data);
    bool succeeded = lua_pcall(lua, 1, 0, top + 1) == LUA_OK;
    if (!succeeded && vm->overrun == OVERRUN_NONE) {
        error_set(error, ERROR_GAME, "%s", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "error");
    }
    lua_settop(lua, top);
    return succeeded;
}

bool vm_run(struct vm *vm, lua_CFunction body, void *data, struct error *error) {
    if (vm->overrun != OVERRUN_NONE) {
        return report_overrun(vm, error);
    }
    if (vm->escape && !lua_checkstack(vm->lua, 3)) {
        return error_set(error, ERROR_GAME, "stack overflow");
    }
    size_t outer_loans = vm->outer_loans;
    vm->outer_loans = vm->fray && vm->fray->entities ? loans_count(&vm->fray->entities->loans) : 0;
    sigjmp_buf escape;
    sigjmp_buf *outer_escape = vm->escape;
    const struct watchdog_guard *outer_guard = watchdog_exchange_guard(NULL);
    volatile bool succeeded = false;
    if (sigsetjmp(escape, 0) == 0) {
        vm->escape = &escape;
        watchdog_exchange_guard(&vm->guard);
        succeeded = call_protected(vm, body, data, error);
    }
    watchdog_exchange_guard(NULL);
    vm->escape = outer_escape;
    vm->outer_loans = outer_loans;
    watchdog_exchange_guard(outer_guard);
    return vm->overrun == OVERRUN_NONE ? succeeded : report_overrun(vm, error);
}

void vm_recall_loans(lua_State *lua) {
    const struct vm *vm = vm_of(lua);
    if (vm->fray && vm->fray->entities) {
        loans_recall(vm->fray->entities, vm->outer_loans);
    }
}

void vm_push_kept(lua_State *lua, const char *name) {
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_KEPT) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        vm_pop_to_slot(lua, SLOT_KEPT);
    }
    luaL_getsubtable(lua, -1, name);
    lua_remove(lua, -2);
}

void vm_raise(lua_State *lua, const struct error *error) {
    luaL_error(lua, "%s", error->message);
    __builtin_unreachable();
}

void vm_fail(lua_State *lua, const char *format, ...) {
    struct error error;
    va_list list;
    va_start(list, format);
    error_set_list(&error, ERROR_GAME, format, list);
    va_end(list);
    vm_raise(lua, &error);
}

// What is drawn, found or emitted lies outside the VM until the tick ends. Scripts use the same
// arena, and each has an allowance of its own, which may come to twice as much of its blocks.
static bool has_filled_scratch(const fray_context *fray) {
    size_t size = arena_size(&fray->scratch);
    if (size <= VM_MAX_MEMORY) {
        return false;
    }
    size_t scripts = fray->addons ? ADDON_SOURCE_COUNT(fray->addons) : 0;
    scripts = scripts < ADDON_MAX_COUNT ? scripts : ADDON_MAX_COUNT;
    return size > VM_MAX_MEMORY + scripts * 2 * ADDON_MAX_MEMORY;
}

fray_context *vm_context(lua_State *lua, const char *function) {
    fray_context *fray = vm_of(lua)->fray;
    if (!fray) {
        vm_fail(lua, "%s needs a match: use it inside one of the game's functions", function);
    }
    if (has_filled_scratch(fray) && !script_is_acting(fray)) {
        vm_of(lua)->overrun = OVERRUN_MEMORY;
        vm_check(lua);
    }
    return fray;
}

void vm_check_context(lua_State *lua) {
    struct error *error = &vm_of(lua)->fray->error;
    bool failed = error->code != ERROR_NONE;
    error->code = ERROR_NONE;
    vm_check(lua);
    if (failed) {
        if (traceback_is_in(error->message)) {
            lua_pushstring(lua, error->message);
            lua_error(lua);
        }
        vm_raise(lua, error);
    }
}
