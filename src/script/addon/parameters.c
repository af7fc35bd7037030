#include "script/addon/parameters.h"

#include "match/addons/addon.h"
#include "script/api_entity.h"
#include "script/convert.h"
#include "script/keys.h"
#include "script/library.h"

void parameter_push(lua_State *lua, const struct parameter *parameter, const void *holder) {
    const struct entity_field *field = &parameter->field;
    if (field->kind == FIELD_ENTITY) {
        const fray_entity *entity = FIELD_AS(fray_entity *, field, holder);
        api_entity_push(lua, entity ? entity->handle : (fray_handle){0});
    } else {
        api_entity_push_field(lua, field, holder);
    }
}

static bool take_entity(lua_State *lua, const struct entity_field *field, void *holder,
                        struct error *error) {
    fray_context *fray = vm_of(lua)->fray;
    fray_handle handle = api_entity_handle(lua, -1);
    if (fray_entity_exists(fray, handle)) {
        FIELD_AS(fray_entity *, field, holder) = fray_entity_get(fray, handle);
    } else if (field->traits & TRAIT_OPTIONAL && (handle.generation || !lua_toboolean(lua, -1))) {
        FIELD_AS(fray_entity *, field, holder) = NULL;
    } else {
        int top = lua_gettop(lua);
        error_set(error, ERROR_VALUE, "%s: expected an entity, got %s", field->name,
                  handle.generation ? "one that has been removed" : convert_describe(lua, -1));
        lua_settop(lua, top);
        return false;
    }
    return true;
}

bool parameter_take(lua_State *lua, const struct parameter *parameter, void *holder,
                    struct error *error) {
    const struct entity_field *field = &parameter->field;
    if (field->kind == FIELD_ENTITY) {
        return take_entity(lua, field, holder, error);
    }
    fray_value axes[3];
    fray_value value = api_entity_read_value(lua, field, axes);
    if (!field_set(field, holder, value, error)) {
        return false;
    }
    if (field->kind == FIELD_STRING && value.kind == FRAY_STRING) {
        FIELD_AS(const char *, field, holder) =
            arena_string(&vm_of(lua)->fray->scratch, value.text);
    }
    return true;
}

bool parameter_take_or_default(lua_State *lua, const struct parameter *parameter, void *holder,
                               struct error *error) {
    bool taken = (lua_isnil(lua, -1) && parameter_has_default(parameter)) ||
                 parameter_take(lua, parameter, holder, error);
    lua_pop(lua, 1);
    return taken;
}

bool parameters_check_names(lua_State *lua, int table, const struct term *term,
                            struct error *error) {
    struct keys keys = keys_sort(lua, table, 0);
    for (size_t i = 0; i < keys.count; i++) {
        const struct key *key = &keys.sorted[i];
        const struct parameter *parameter =
            term_find(term, key->kind == KEY_STRING ? key->text : "?", error);
        if (!parameter) {
            return false;
        }
        if (parameter->out && term->call) {
            return error_set(error, ERROR_VALUE, "%s: %s is a result", term->name, key->text);
        }
    }
    lua_pop(lua, 1);
    return true;
}

static const struct term *hook_of(lua_State *lua, lua_Integer hook) {
    return &vm_of(lua)->fray->setup.rules->vocabulary->hooks[hook];
}

// As __index and __newindex, so it hears only of details that are nil, and of slips.
static int use_missing_detail(lua_State *lua) {
    struct error error;
    bool writing = lua_gettop(lua) == 3;
    luaL_checktype(lua, 1, LUA_TTABLE);
    const struct term *hook = hook_of(lua, lua_tointeger(lua, lua_upvalueindex(1)));
    if (!term_find(hook, library_to_text(lua, 2, NULL), &error)) {
        vm_raise(lua, &error);
    }
    if (writing) {
        lua_settop(lua, 3);
        lua_rawset(lua, 1);
    }
    return 0;
}

void details_open(lua_State *lua) {
    static const luaL_Reg EVENTS[] = {
        {"__index", use_missing_detail}, {"__newindex", use_missing_detail}, {0}};
    const struct vocabulary *vocabulary = vm_of(lua)->fray->setup.rules->vocabulary;
    vm_push_slot(lua, SLOT_DETAILS);
    for (uint32_t hook = ON_COMMAND; hook < vocabulary->hook_count; hook++) {
        lua_newtable(lua);
        lua_pushinteger(lua, hook);
        luaL_setfuncs(lua, EVENTS, 1);
        lua_pushboolean(lua, false);
        lua_setfield(lua, -2, "__metatable");
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, hook + 1);
        library_register(
            lua, arena_format(&vm_of(lua)->fray->scratch, "on_%s", vocabulary->hooks[hook].name));
    }
    lua_pop(lua, 1);
}

void details_push(lua_State *lua, int hook, const void *details) {
    const struct term *term = hook_of(lua, hook);
    luaL_checkstack(lua, (int)term->parameter_count + LUA_MINSTACK, NULL);
    lua_createtable(lua, 0, (int)term->parameter_count);
    int table = lua_gettop(lua);
    for (uint32_t i = 0; i < term->parameter_count; i++) {
        parameter_push(lua, &term->parameters[i], details);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, table, term->parameters[i].field.name);
    }
    vm_push_slot(lua, SLOT_DETAILS);
    lua_rawgeti(lua, -1, hook + 1);
    lua_setmetatable(lua, table);
    lua_pop(lua, 1);
    lua_rotate(lua, table, -1);
}

// Not even NaN differs from itself here.
static bool is_unchanged(lua_State *lua, int before) {
    return lua_rawequal(lua, before, -1) ||
           (!lua_rawequal(lua, before, before) && !lua_rawequal(lua, -1, -1));
}

static int take_changes(lua_State *lua) {
    const struct term *term = lua_touserdata(lua, 1);
    int table = lua_gettop(lua);
    for (uint32_t i = 0; i < term->parameter_count; i++, lua_settop(lua, table)) {
        const struct parameter *detail = &term->parameters[i];
        struct error error;
        lua_pushstring(lua, detail->field.name);
        lua_rawget(lua, table);
        if (is_unchanged(lua, table - (int)(term->parameter_count - i))) {
            continue;
        }
        if (!detail->out) {
            vm_fail(lua, "%s cannot be changed", detail->field.name);
        }
        if (!parameter_take(lua, detail, lua_touserdata(lua, 2), &error)) {
            vm_raise(lua, &error);
        }
    }
    return 0;
}

// The function has returned, so Lua no longer knows a line for the mistake.
void details_take_back(lua_State *lua, int hook, void *details, int function) {
    const struct term *term = hook_of(lua, hook);
    int count = (int)term->parameter_count + 1;
    lua_pushcfunction(lua, take_changes);
    lua_pushlightuserdata(lua, (void *)term);
    lua_pushlightuserdata(lua, details);
    lua_rotate(lua, -count - 3, 3);
    if (lua_pcall(lua, count + 2, 0, 0) != LUA_OK) {
        lua_Debug place;
        vm_check(lua);
        lua_pushvalue(lua, function);
        lua_getinfo(lua, ">S", &place);
        vm_fail(lua, "%s:%d: after this fray.on_%s, %s", place.short_src, place.linedefined,
                term->name, lua_tostring(lua, -1));
    }
}
