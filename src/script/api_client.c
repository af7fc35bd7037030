// What a Lua game tells its clients: fray.precache, fray.send, fray.sound and fray.particles.
#include "script/api.h"

#include "fray/client.h"
#include "script/arguments.h"
#include "script/json.h"
#include "script/keys.h"

static int precache(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.precache");
    fray_precaching precaching = {.name = luaL_checkstring(lua, 1)};
    if (!lua_isnoneornil(lua, 2)) {
        lua_settop(lua, 2);
        argument_table(lua, "fray.precache");
        for (lua_pushnil(lua); keys_step(lua, 2); lua_pop(lua, 1)) {
            if (argument_field(lua, "fray.precache", FRAY_STRINGS("settings", "mesh")) == 0) {
                precaching.without_settings = !lua_toboolean(lua, -1);
            } else {
                precaching.mesh = lua_toboolean(lua, -1);
            }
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
        MAKER,
        POSITION,
        VOLUME
    };
    const char *const *fields =
        FRAY_STRINGS("name", "seat", "maker", "position", "volume", "pitch");
    bool audible = true;
    argument_table(lua, "fray.sound");
    for (lua_pushnil(lua); keys_step(lua, 1); lua_pop(lua, 1)) {
        int field = argument_field(lua, "fray.sound", fields);
        if (field == NAME) {
            sound->name = argument_string(lua, "name");
        } else if (field == SEAT || field == MAKER) {
            argument_integer(lua, fields[field]);
            *(field == SEAT ? &sound->seat : &sound->maker) = api_check_seat(lua, fray, -1);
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

// clang-format off
enum burst_field {
    BURST_POSITION, BURST_TRAIL, BURST_VELOCITY, BURST_SPREAD, BURST_GRAVITY, BURST_SIZE,
    BURST_LIFE, BURST_COUNT, BURST_COLOR, BURST_GLOWING, BURST_SEAT, BURST_FIELD_COUNT,
};
static const char *const BURST_FIELDS[] = {
    "position", "trail", "velocity", "spread", "gravity", "size",
    "life", "count", "color", "glowing", "seat", NULL,
};
// clang-format on

static void read_burst_field(lua_State *lua, const fray_context *fray, int field,
                             fray_burst *burst) {
    fray_vector *vectors[BURST_FIELD_COUNT] = {[BURST_POSITION] = &burst->position,
                                               [BURST_TRAIL] = &burst->trail,
                                               [BURST_VELOCITY] = &burst->velocity};
    double *numbers[BURST_FIELD_COUNT] = {[BURST_SPREAD] = &burst->spread,
                                          [BURST_GRAVITY] = &burst->gravity,
                                          [BURST_SIZE] = &burst->size,
                                          [BURST_LIFE] = &burst->life};
    const char *name = BURST_FIELDS[field];
    if (vectors[field]) {
        *vectors[field] = argument_vector(lua, name);
    } else if (numbers[field]) {
        *numbers[field] = argument_number(lua, name);
    } else if (field == BURST_COUNT) {
        burst->count = argument_integer(lua, name);
    } else if (field == BURST_COLOR) {
        burst->color = argument_string(lua, name);
    } else if (field == BURST_GLOWING) {
        burst->glowing = lua_toboolean(lua, -1);
    } else {
        argument_integer(lua, name);
        burst->seat = api_check_seat(lua, fray, -1);
    }
}

static int show_particles(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.particles");
    fray_burst burst = {0};
    bool none = false; // To the contract, a count of 0 is the default.
    lua_settop(lua, 1);
    argument_table(lua, "fray.particles");
    for (lua_pushnil(lua); keys_step(lua, 1); lua_pop(lua, 1)) {
        int field = argument_field(lua, "fray.particles", BURST_FIELDS);
        read_burst_field(lua, fray, field, &burst);
        none = field == BURST_COUNT ? burst.count == 0 : none;
    }
    if (!none) {
        fray_particles(fray, &burst);
        vm_check_context(lua);
    }
    return 0;
}

void api_add_client(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {{"particles", show_particles},
                                         {"precache", precache},
                                         {"send", send_event},
                                         {"sound", play_sound},
                                         {0}};
    luaL_setfuncs(lua, FUNCTIONS, 0);
}
