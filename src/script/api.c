#include "script/api.h"

#include "base/spelling.h"
#include "script/api_actor.h"
#include "script/api_entity.h"
#include "script/api_level.h"
#include "script/api_timer.h"
#include "script/arguments.h"
#include "script/constants.h"
#include "script/convert.h"
#include "script/description.h"
#include "script/json.h"
#include "script/keys.h"
#include "script/library.h"
#include "script/scripting.h"

static int refuse_name(lua_State *lua) {
    struct spelling spelling = {.typed = library_to_text(lua, 2, NULL)};
    struct keys keys = keys_sort(lua, 1, 0);
    for (size_t i = 0; i < keys.count; i++) {
        if (keys.sorted[i].kind == KEY_STRING) {
            spelling_offer(&spelling, keys.sorted[i].text);
        }
    }
    struct error error;
    error_set(&error, ERROR_GAME, "%s has no '%.80s'", lua_tostring(lua, lua_upvalueindex(1)),
              spelling.typed);
    spelling_advise(&spelling, &error);
    vm_raise(lua, &error);
}

static void set_index_handler(lua_State *lua, lua_CFunction handler, const char *owner) {
    lua_createtable(lua, 0, 2);
    lua_pushstring(lua, owner);
    lua_pushcclosure(lua, handler, 1);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}

void api_refuse_unknown_names(lua_State *lua, const char *owner) {
    set_index_handler(lua, refuse_name, owner);
}

int api_check_option(lua_State *lua, int argument) {
    const struct type *type = &vm_context(lua, "fray.options")->setup.rules->schema.options;
    size_t size;
    const char *name = library_to_text(lua, argument, &size);
    int place = type_find_member(type, name, size);
    if (place < 0) {
        struct error error;
        error_set(&error, ERROR_GAME, "the game declares no option '%.80s'", name);
        type_advise_member(type, name, &error);
        vm_raise(lua, &error);
    }
    return place;
}

// The table lacks those that are absent, and those that may change within a call.
static int read_missing_option(lua_State *lua) {
    int place = api_check_option(lua, 2);
    const fray_context *fray = vm_of(lua)->fray;
    convert_push(lua, fray->setup.rules->schema.options.members[place].type,
                 &fray_options(fray)[place]);
    return 1;
}

int api_check_seat(lua_State *lua, const fray_context *fray, int argument) {
    lua_Integer seat = luaL_checkinteger(lua, argument);
    if (seat < 1 || seat > fray_seat_count(fray)) {
        vm_fail(lua, "expected a seat from 1 to %d, got %lld", fray_seat_count(fray), seat);
    }
    return (int)seat;
}

static void set_final_scores(lua_State *lua, fray_context *fray) {
    int seat_count = fray_seat_count(fray);
    lua_settop(lua, 1);
    argument_table(lua, "fray.finish: scores");
    for (int seat = 1; seat <= seat_count; seat++) {
        if (lua_rawgeti(lua, 1, seat) != LUA_TNUMBER) {
            vm_fail(lua,
                    "fray.finish: scores[%d]: expected a number for each of the %d seats, got %s",
                    seat, seat_count, convert_describe(lua, -1));
        }
        fray_set_score(fray, seat, lua_tonumber(lua, -1));
        lua_pop(lua, 1);
    }
    if (lua_rawgeti(lua, 1, seat_count + 1) != LUA_TNIL) {
        vm_fail(lua, "fray.finish: scores: expected one for each of the %d seats, got more",
                seat_count);
    }
}

static int finish(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.finish");
    fray_finish(fray, luaL_optstring(lua, 2, NULL));
    vm_check_context(lua);
    if (!lua_isnoneornil(lua, 1)) {
        set_final_scores(lua, fray);
        vm_check_context(lua);
    }
    return 0;
}

static int set_score(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.set_score");
    int seat = api_check_seat(lua, fray, 1);
    fray_set_score(fray, seat, luaL_checknumber(lua, 2));
    vm_check_context(lua);
    return 0;
}

static int score(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.score");
    double number = fray_score(fray, api_check_seat(lua, fray, 1));
    vm_check_context(lua);
    lua_pushnumber(lua, number);
    return 1;
}

static int team(lua_State *lua) {
    const fray_context *fray = vm_context(lua, "fray.team");
    int number = fray_team(fray, api_check_seat(lua, fray, 1));
    if (number > 0) {
        lua_pushinteger(lua, number);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int tick(lua_State *lua) {
    lua_pushinteger(lua, fray_tick(vm_context(lua, "fray.tick")));
    return 1;
}

static int match_time(lua_State *lua) {
    lua_pushnumber(lua, fray_time(vm_context(lua, "fray.time")));
    return 1;
}

static int present(lua_State *lua) {
    const fray_context *fray = vm_context(lua, "fray.present");
    lua_pushboolean(lua, fray_is_present(fray, api_check_seat(lua, fray, 1)));
    return 1;
}

void api_add_enum(lua_State *lua, const struct type *type) {
    for (uint32_t i = 0; i < type->member_count; i++) {
        struct constant_name name = constant_name_of(type, &type->members[i]);
        lua_pushstring(lua, name.text);
        lua_pushstring(lua, type->members[i].name);
        lua_rawset(lua, -3);
    }
}

// Puts the table on top of the stack in a slot, as one of the engine's own.
static void keep_table(lua_State *lua, enum slot slot, const char *name) {
    lua_pushvalue(lua, -1);
    library_register(lua, name);
    vm_pop_to_slot(lua, (int)slot);
}

void api_open(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {
        {"enum", description_enum},
        {"finish", finish},
        {"game", description_game},
        {"parse_json", json_parse_for_lua},
        {"present", present},
        {"score", score},
        {"set_score", set_score},
        {"team", team},
        {"tick", tick},
        {"time", match_time},
        {"to_json", json_write_for_lua},
        {0},
    };
    api_push_scene(lua);
    keep_table(lua, SLOT_SCENE, "scene");

    lua_newtable(lua);
    set_index_handler(lua, read_missing_option, "options");
    keep_table(lua, SLOT_OPTIONS, "options");

    luaL_newlib(lua, FUNCTIONS);
    vm_push_slot(lua, SLOT_OPTIONS);
    lua_setfield(lua, -2, "options");
    json_add_constants(lua);
    api_add_client(lua);
    api_add_timers(lua);
    api_add_actors(lua);
    api_add_level(lua);
    api_add_sprite(lua);
    api_add_entities(lua);
    scripting_add_functions(lua);
    api_refuse_unknown_names(lua, "fray");
    library_register(lua, "fray");
}
