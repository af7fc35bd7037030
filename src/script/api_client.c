// What a Lua game tells its clients: fray.precache, fray.send and fray.sound.
#include "script/api.h"

#include "fray/client.h"
#include "script/arguments.h"
#include "script/json.h"

static int precache(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.precache");
    fray_precaching precaching = {.name = luaL_checkstring(lua, 1)};
    if (!lua_isnoneornil(lua, 2)) {
        lua_settop(lua, 2);
        argument_table(lua, "fray.precache");
        for (lua_pushnil(lua); lua_next(lua, 2); lua_pop(lua, 1)) {
            argument_field(lua, "fray.precache", FRAY_STRINGS("settings"));
            precaching.without_settings = !lua_toboolean(lua, -1);
        }
    }
    fray_precache(fray, &precaching);
    vm_check_context(lua);
    return 0;
}

static int send_event(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.send");
    if (lua_type(lua, 1) == LUA_TSTRING) {
        vm_fail(lua, "fray.send: expected a seat first, or nil for everyone");
    }
    int seat = lua_isnil(lua, 1) ? FRAY_EVERYONE : api_check_seat(lua, fray, 1);
    const char *name = luaL_checkstring(lua, 2);
    lua_settop(lua, 3);
    fray_send(fray, seat, name, json_write_value(lua, "fray.send", "data"));
    vm_check_context(lua);
    return 0;
}

// Returns false for a sound of no volume, which to the contract is the default.
static bool read_sound(lua_State *lua, const fray_context *fray, fray_sound *sound) {
    enum {
        NAME,
        SEAT,
        POSITION,
        VOLUME
    };
    const char *const *fields = FRAY_STRINGS("name", "seat", "position", "volume", "pitch");
    bool audible = true;
    argument_table(lua, "fray.sound");
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        int field = argument_field(lua, "fray.sound", fields);
        if (field == NAME) {
            sound->name = argument_string(lua, "name");
        } else if (field == SEAT) {
            argument_integer(lua, "seat");
            sound->seat = api_check_seat(lua, fray, -1);
        } else if (field == POSITION) {
            sound->position = argument_vector(lua, "position");
            sound->placed = true;
        } else if (field == VOLUME) {
            sound->volume = argument_number(lua, "volume");
            audible = sound->volume != 0;
        } else {
            sound->pitch = argument_number(lua, "pitch");
        }
    }
    return audible;
}

static int play_sound(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.sound");
    lua_settop(lua, 1);
    fray_sound sound = {.name = lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : NULL};
    if (sound.name || read_sound(lua, fray, &sound)) {
        fray_play_sound(fray, &sound);
        vm_check_context(lua);
    }
    return 0;
}

void api_add_client(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {
        {"precache", precache}, {"send", send_event}, {"sound", play_sound}, {0}};
    luaL_setfuncs(lua, FUNCTIONS, 0);
}
