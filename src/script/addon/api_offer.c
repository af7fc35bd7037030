// The functions and constants that a game offers to scripts.
#include "match/addons/addon.h"
#include "script/addon/api.h"
#include "script/addon/parameters.h"
#include "script/api.h"
#include "script/convert.h"

// A list is a vector, and a table with a metatable is that or an entity.
static bool has_named_arguments(lua_State *lua) {
    int top = lua_gettop(lua);
    bool named = top == 1 && lua_istable(lua, 1) && !lua_getmetatable(lua, 1) &&
                 lua_rawgeti(lua, 1, 1) == LUA_TNIL;
    lua_settop(lua, top);
    return named;
}

static bool read_arguments(lua_State *lua, const struct term *function, void *arguments,
                           struct error *error) {
    bool named = has_named_arguments(lua);
    int given = lua_gettop(lua);
    int place = 0;
    if (named && !parameters_check_names(lua, 1, function, error)) {
        return false;
    }
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const struct parameter *parameter = &function->parameters[i];
        if (parameter->out) {
            continue;
        }
        if (named) {
            lua_getfield(lua, 1, parameter->field.name);
        } else if (++place <= given) {
            lua_pushvalue(lua, place);
        } else {
            lua_pushnil(lua);
        }
        if (!parameter_take_or_default(lua, parameter, arguments, error)) {
            return error_prefix(error, "%s: ", function->name);
        }
    }
    return named || given <= place ||
           error_set(error, ERROR_VALUE, "%s takes at most %d arguments, and got %d",
                     function->name, place, given);
}

static int call_game(lua_State *lua) {
    fray_context *fray = vm_of(lua)->fray;
    const struct term *function =
        &fray->setup.rules->vocabulary->functions[lua_tointeger(lua, lua_upvalueindex(1))];
    alignas(max_align_t) uint8_t arguments[FRAY_MAX_ARGUMENTS];
    struct error error;
    memcpy(arguments, function->blank, sizeof arguments);
    if (!read_arguments(lua, function, arguments, &error)) {
        vm_fail(lua, "fray.%s", error.message);
    }
    fray->addons->function = function;
    function->call(fray, fray_state(fray), arguments);
    vm_check_context(lua);
    lua_settop(lua, 0);
    luaL_checkstack(lua, (int)function->parameter_count + LUA_MINSTACK, NULL);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (function->parameters[i].out) {
            parameter_push(lua, &function->parameters[i], arguments);
        }
    }
    return lua_gettop(lua);
}

// The game's names win over the engine's, so a later engine cannot take one from its scripts.
void addon_api_add_offer(lua_State *lua) {
    const struct vocabulary *vocabulary = vm_of(lua)->addon->all->vocabulary;
    const struct schema *schema = &vocabulary->schema;
    for (uint32_t i = 0; i < vocabulary->function_count; i++) {
        lua_pushinteger(lua, i);
        lua_pushcclosure(lua, call_game, 1);
        lua_setfield(lua, -2, vocabulary->functions[i].name);
    }
    for (uint32_t i = 0; i < schema->type_count; i++) {
        if (schema->types[i].kind == FRAY_ENUM) {
            api_add_enum(lua, &schema->types[i]);
        }
    }
    for (uint32_t i = 0; i < schema->options.member_count; i++) {
        const struct member *constant = &schema->options.members[i];
        convert_push(lua, constant->type, &constant->fallback);
        lua_setfield(lua, -2, constant->name);
    }
}
