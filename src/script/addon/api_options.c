// A script's fray.options and fray.set_option, and fray.read_file, which an option allows.
#include "match/addons/tuning.h"
#include "script/addon/api.h"
#include "script/api.h"
#include "script/convert.h"

static int refuse_option(lua_State *lua) {
    vm_fail(lua, "fray.options cannot be changed; use fray.set_option");
}

static int set_option(lua_State *lua) {
    fray_context *fray = vm_of(lua)->fray;
    luaL_checkstring(lua, 1);
    luaL_checkany(lua, 2);
    int place = api_check_option(lua, 1);
    const struct member *option = &fray->setup.rules->schema.options.members[place];
    if (!option_is_tunable(fray->setup.rules, place)) {
        vm_fail(lua, "fray.set_option: %s is the host's; a script may set only those of movement",
                option->name);
    }
    lua_settop(lua, 2);
    fray_value value = {0};
    struct value_path path = {.name = option->name};
    struct error error;
    if (!lua_isnil(lua, 2) &&
        !(convert_read(lua, option->type, &path, &fray->scratch, &value, &error) &&
          value_validate(option->type, &value, &path, &fray->scratch, &error))) {
        vm_fail(lua, "fray.set_option: %s", error.message);
    }
    addon_tune(vm_of(lua)->addon, place, value);
    return 0;
}

static int read_file(lua_State *lua) {
    size_t size;
    const char *name = luaL_checklstring(lua, 1, &size);
    luaL_argcheck(lua, strlen(name) == size, 1, "a name has no zero byte");
    struct error error;
    const struct file *file = addon_read_file(vm_of(lua)->addon, name, &error);
    if (file) {
        lua_pushlstring(lua, (const char *)file->content.bytes, file->content.size);
        return 1;
    }
    if (error.code != ERROR_NOT_FOUND) {
        vm_fail(lua, "fray.read_file: %s", error.message);
    }
    lua_pushnil(lua);
    lua_pushfstring(lua, "there is no file '%s'", name);
    return 2;
}

// The table of options stays empty, so it is never out of date, and is no part of a save.
void addon_api_add_options(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {{"read_file", read_file}, {"set_option", set_option}, {0}};
    luaL_setfuncs(lua, FUNCTIONS, 0);
    vm_push_slot(lua, SLOT_OPTIONS);
    lua_getmetatable(lua, -1);
    lua_pushcfunction(lua, refuse_option);
    lua_setfield(lua, -2, "__newindex");
    lua_pop(lua, 2);
}
