#include "script/addon/host.h"

#include "base/disk.h"
#include "match/addons/addon.h"
#include "script/addon/api.h"
#include "script/addon/parameters.h"
#include "script/addon/snapshot.h"
#include "script/api_entity.h"
#include "script/api_event.h"
#include "script/api_timer.h"
#include "script/api_trace.h"
#include "script/entity_calls.h"
#include "script/landmarks.h"
#include "script/library.h"
#include "script/modules.h"
#include "script/traceback.h"

enum {
    INSTRUCTIONS_IN_STRIDE = 1000, // The limits are looked at after each.
    FUNCTION = 2,                  // A body's stack has its data, then the function that it calls.

    // Each VM's calls may take half a megabyte of the C stack, so only a few may be deep at once.
    DEEP_CALLS = 32,
    MAX_DEEP_SCRIPTS = 3,
};

static int furnish(lua_State *lua) {
    library_open_all(lua);
    addon_api_open(lua);
    lua_newtable(lua);
    vm_pop_to_slot(lua, SLOT_STATE);
    landmarks_survey(lua);
    snapshot_prepare(lua);
    return 0;
}

static void open_vm(struct addon *addon) {
    fray_context *fray = addon->all->fray;
    struct vm *vm = addon->vm = vm_create(fray->setup.rules->files, addon->number);
    struct error ignored; // It can only overrun, which the next call reports.
    vm->addon = addon;
    vm->fray = fray;
    vm_run(vm, furnish, NULL, &ignored);
}

static void close_vm(struct addon *addon) {
    vm_free(addon->vm);
    addon->vm = NULL;
}

static void judge_time_and_memory(struct vm *vm) {
    vm_judge_memory(vm);
    if (vm->overrun == OVERRUN_NONE && addon_is_late(vm->addon)) {
        vm->overrun = OVERRUN_TIME;
    }
}

static void end_stride(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    struct vm *vm = vm_of(lua);
    vm->instructions_left -= INSTRUCTIONS_IN_STRIDE;
    if (vm->instructions_left <= 0 && vm->overrun == OVERRUN_NONE) {
        vm->overrun = OVERRUN_INSTRUCTIONS;
    }
    judge_time_and_memory(vm);
    vm_check(lua);
}

// A call may be too short for a stride. The place is then that of the function, or of the file.
static void end_call(lua_State *lua) {
    struct vm *vm = vm_of(lua);
    judge_time_and_memory(vm);
    if (vm->overrun != OVERRUN_NONE && !vm->place[0]) {
        lua_Debug function = {.linedefined = 1};
        snprintf(function.short_src, sizeof function.short_src, "%s", addon_title(vm->addon));
        if (lua_isfunction(lua, FUNCTION) && !lua_iscfunction(lua, FUNCTION)) {
            lua_pushvalue(lua, FUNCTION);
            lua_getinfo(lua, ">S", &function);
        }
        snprintf(vm->place, sizeof vm->place, "%s:%d: ", function.short_src, function.linedefined);
    }
}

// What a call takes in and gives back.
struct errand {
    const struct addon_call *call;
    bool cancelled;
};

static void check_depth(lua_State *lua) {
    const struct addons *addons = vm_of(lua)->addon->all;
    if (addons->depth > ADDON_MAX_DEPTH) {
        vm_fail(lua, "a hook is within %d others; does it set itself off?", ADDON_MAX_DEPTH);
    }
    int deep_count = 0;
    lua_Debug frame;
    for (uint32_t i = 0; addons->depth > MAX_DEEP_SCRIPTS && i < addons->count; i++) {
        const struct vm *vm = addons->list[i].vm;
        deep_count += vm && vm->escape && lua_getstack(vm->lua, DEEP_CALLS, &frame);
    }
    if (deep_count > MAX_DEEP_SCRIPTS) {
        vm_fail(lua, "a hook is within %d scripts that are each over %d calls deep", deep_count,
                DEEP_CALLS);
    }
}

// Calls a copy of the function, with the arguments that have been pushed.
static void call_function(lua_State *lua, int argument_count) {
    struct errand *errand = lua_touserdata(lua, 1);
    check_depth(lua);
    lua_pushvalue(lua, FUNCTION);
    lua_insert(lua, -argument_count - 1);
    lua_call(lua, argument_count, 1);
    errand->cancelled = lua_isboolean(lua, -1) && !lua_toboolean(lua, -1);
    lua_pop(lua, 1);
}

static void push_own_function(lua_State *lua, const struct deed *deed) {
    enum entity_key key = KEY_THINK;
    while (key > KEY_USE && api_entity_occasion(key) != deed->occasion) {
        key--;
    }
    api_entity_push(lua, deed->self->entity.handle);
    lua_rawgeti(lua, -1, key);
    lua_insert(lua, FUNCTION);
}

static void run_deed(lua_State *lua, const struct addon_call *call) {
    const struct deed *deed = call->deed;
    if (call->function == 0) {
        push_own_function(lua, deed);
    } else {
        addon_api_push_function(lua, call->function);
        api_entity_push(lua, deed->self->entity.handle);
    }
    if (deed->other) {
        api_entity_push(lua, deed->other->entity.handle);
    }
    if (deed->trace && script_appetite(lua, FUNCTION) > 2) {
        api_trace_push(lua, deed->trace);
    }
    call_function(lua, lua_gettop(lua) - FUNCTION);
}

static void run_hook(lua_State *lua, const struct addon_call *call) {
    addon_api_push_function(lua, call->function);
    if (call->work < ON_COMMAND) {
        call_function(lua, 0);
        return;
    }
    details_push(lua, call->work, call->details);
    lua_pushvalue(lua, -1);
    call_function(lua, 1);
    details_take_back(lua, call->work, call->details, FUNCTION);
}

static int run_errand(lua_State *lua) {
    const struct addon_call *call = ((const struct errand *)lua_touserdata(lua, 1))->call;
    if (call->deed) {
        run_deed(lua, call);
    } else if (call->cause) {
        if (api_event_reaches(vm_of(lua), call->cause->event)) {
            call_function(lua, api_push_handler(lua, call->cause));
            vm_recall_loans(lua); // An event may have many more listeners.
        }
    } else if (call->work == WORK_LOADING) {
        modules_push(lua, disk_name_of(vm_of(lua)->addon->source->file->name));
        lua_settop(lua, 1);
    } else {
        run_hook(lua, call);
    }
    end_call(lua);
    return 0;
}

// A call within another shares its count, which starts afresh so that it always trips at one place.
static enum addon_outcome call_script(struct addon *addon, const struct addon_call *call,
                                      struct error *error) {
    static const enum addon_outcome OUTCOMES[] = {[OVERRUN_TIME] = ADDON_OVER_TIME,
                                                  [OVERRUN_MEMORY] = ADDON_OVER_MEMORY,
                                                  [OVERRUN_INSTRUCTIONS] = ADDON_OVER_INSTRUCTIONS};
    struct vm *vm = addon->vm;
    struct errand errand = {.call = call};
    if (!vm->escape && vm->overrun == OVERRUN_NONE) {
        vm->instructions_left = addon_instruction_limit(addon);
        vm->max_memory = addon_memory_limit(addon);
        vm->guard.limit_ms = addon_time_limit_ms(addon) + WATCHDOG_BEAT_MS;
        lua_sethook(vm->lua, end_stride, LUA_MASKCOUNT, INSTRUCTIONS_IN_STRIDE);
    }
    if (vm_run(vm, run_errand, &errand, error)) {
        return errand.cancelled ? ADDON_CANCELLED : ADDON_DONE;
    }
    if (vm->overrun != OVERRUN_NONE) {
        error_set(error, ERROR_GAME, "%s", vm->place);
        return OUTCOMES[vm->overrun];
    }
    if (!traceback_has_place(error->message)) {
        error_prefix(error, "%s: ", addon_title(addon));
    }
    return ADDON_MISTAKEN;
}

static int run_forget(lua_State *lua) {
    api_entity_forget(lua, *(const fray_handle *)lua_touserdata(lua, 1));
    return 0;
}

// The game may have run for long, and that is no fault of the script's.
static void forget(struct addon *addon, fray_handle handle) {
    struct error ignored; // It can only overrun, which the next call reports.
    int elapsed_ms = watchdog_exchange_elapsed(0);
    vm_run(addon->vm, run_forget, &handle, &ignored);
    watchdog_exchange_elapsed(elapsed_ms);
}

static size_t memory(const struct addon *addon) {
    return ((const struct vm *)addon->vm)->heap.books.used;
}

const struct script_host LUA_SCRIPT_HOST = {
    .ending = ".lua",
    .open = open_vm,
    .close = close_vm,
    .call = call_script,
    .forget = forget,
    .save = snapshot_save,
    .load = snapshot_load,
    .memory = memory,
};
