// A Lua game's calls of its hooks, and scripts' calls of its functions.
#include "script/scripting.h"

#include "base/spelling.h"
#include "match/addons/addon.h"
#include "script/addon/parameters.h"
#include "script/arguments.h"
#include "script/modules.h"

// Of the name that is argument 1: its place among the game's own.
static int find_hook(lua_State *lua, const char *function) {
    const struct vocabulary *vocabulary = vm_context(lua, function)->setup.rules->vocabulary;
    const char *name = luaL_checkstring(lua, 1);
    uint32_t count = vocabulary ? vocabulary->hook_count : 0;
    for (uint32_t hook = OCCASION_COUNT; hook < count; hook++) {
        if (strcmp(vocabulary->hooks[hook].name, name) == 0) {
            return (int)hook - OCCASION_COUNT;
        }
    }
    struct spelling spelling = {.typed = name};
    struct error error;
    for (uint32_t hook = OCCASION_COUNT; hook < count; hook++) {
        spelling_offer(&spelling, vocabulary->hooks[hook].name);
    }
    error_set(&error, ERROR_GAME, "%s: scripting.hooks has no '%.80s'", function, name);
    spelling_advise(&spelling, &error);
    vm_raise(lua, &error);
}

static int is_hooked(lua_State *lua) {
    int hook = find_hook(lua, "fray.is_hooked");
    lua_pushboolean(lua, fray_is_hooked(vm_of(lua)->fray, hook));
    return 1;
}

static void read_details(lua_State *lua, const struct term *hook, void *details) {
    struct error error;
    bool read = parameters_check_names(lua, 2, hook, &error);
    for (uint32_t i = 0; read && i < hook->parameter_count; i++) {
        lua_getfield(lua, 2, hook->parameters[i].field.name);
        read = parameter_take_or_default(lua, &hook->parameters[i], details, &error) ||
               error_prefix(&error, "%s: ", hook->name);
    }
    if (!read) {
        vm_fail(lua, "fray.hook: %s", error.message);
    }
}

// One that is as the game gave it stays so, even if it is an entity that has been removed.
static void write_changes(lua_State *lua, const struct term *hook, const void *before,
                          const void *details) {
    for (uint32_t i = 0; i < hook->parameter_count; i++, lua_settop(lua, 2)) {
        const struct entity_field *field = &hook->parameters[i].field;
        if (hook->parameters[i].out &&
            (lua_getfield(lua, 2, field->name) == LUA_TNIL ||
             memcmp(field_address(field, before), field_address(field, details),
                    field_size(field->kind)) != 0)) {
            parameter_push(lua, &hook->parameters[i], details);
            lua_setfield(lua, 2, field->name);
        }
    }
}

// The details are checked whether or not a script hears, so that no mod brings out a mistake.
static int call_hook(lua_State *lua) {
    int place = find_hook(lua, "fray.hook");
    fray_context *fray = vm_of(lua)->fray;
    const struct term *hook = &fray->setup.rules->vocabulary->hooks[OCCASION_COUNT + place];
    lua_settop(lua, 2);
    if (lua_isnil(lua, 2)) {
        lua_newtable(lua);
        lua_replace(lua, 2);
    }
    argument_table(lua, "fray.hook: details");
    alignas(max_align_t) uint8_t before[FRAY_MAX_ARGUMENTS];
    alignas(max_align_t) uint8_t details[FRAY_MAX_ARGUMENTS];
    memcpy(before, hook->blank, sizeof before);
    read_details(lua, hook, before);
    memcpy(details, before, sizeof details);
    bool goes_ahead = fray_call_hook(fray, place, details);
    vm_check_context(lua);
    write_changes(lua, hook, before, details);
    lua_pushboolean(lua, goes_ahead);
    return 1;
}

void scripting_add_functions(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {{"hook", call_hook}, {"is_hooked", is_hooked}, {0}};
    luaL_setfuncs(lua, FUNCTIONS, 0);
}

static int run_function(lua_State *lua) {
    void *arguments = lua_touserdata(lua, 1);
    fray_context *fray = vm_of(lua)->fray;
    const struct term *function = fray->addons->function;
    luaL_checkstack(lua, (int)function->parameter_count + LUA_MINSTACK, NULL);
    modules_push(lua, ((const struct script *)fray_game_data(fray))->entry);
    lua_getfield(lua, -1, "functions");
    lua_getfield(lua, -1, function->name);
    int result = lua_gettop(lua);
    int result_count = 0;
    vm_push_slot(lua, SLOT_STATE);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (function->parameters[i].out) {
            result_count++;
        } else {
            parameter_push(lua, &function->parameters[i], arguments);
        }
    }
    lua_call(lua, lua_gettop(lua) - result, result_count);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        struct error error;
        if (!function->parameters[i].out) {
            continue;
        }
        lua_pushvalue(lua, result++);
        if (!parameter_take_or_default(lua, &function->parameters[i], arguments, &error)) {
            vm_fail(lua, "in what game.functions.%s returned, %s", function->name, error.message);
        }
    }
    return 0;
}

void scripting_call_function(fray_context *fray, void *state, void *arguments) {
    script_run(fray, state, run_function, arguments);
}
