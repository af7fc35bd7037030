// fray.sprite, and the methods of the table that it gives.
#include "script/api.h"

#include "fray/sprite.h"
#include "script/library.h"

static void set_integer(lua_State *lua, const char *key, int number) {
    lua_pushinteger(lua, number);
    lua_setfield(lua, -2, key);
}

static void set_number(lua_State *lua, const char *key, double number) {
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, key);
}

static void set_text(lua_State *lua, const char *key, const char *text) {
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

static void set_sequences(lua_State *lua, const fray_sprite_info *sprite) {
    lua_createtable(lua, sprite->sequence_count, 0);
    for (int i = 0; i < sprite->sequence_count; i++) {
        const fray_sequence_info *sequence = sprite->sequences[i];
        lua_createtable(lua, 0, 5);
        set_text(lua, "name", sequence->name);
        set_integer(lua, "from", sequence->from);
        set_integer(lua, "to", sequence->to);
        set_integer(lua, "frame_count", sequence->frame_count);
        set_number(lua, "duration", sequence->duration);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "sequences");
}

static void set_regions(lua_State *lua, const fray_sprite_info *sprite) {
    lua_createtable(lua, 0, sprite->region_count);
    for (int i = 0; i < sprite->region_count; i++) {
        const fray_region_info *region = sprite->regions[i];
        lua_createtable(lua, 0, 4);
        set_integer(lua, "x", region->x);
        set_integer(lua, "y", region->y);
        set_integer(lua, "width", region->width);
        set_integer(lua, "height", region->height);
        lua_setfield(lua, -2, region->name);
    }
    lua_setfield(lua, -2, "regions");
}

static const fray_sprite_info *find_sprite(lua_State *lua, const char *name) {
    const fray_sprite_info *sprite = fray_sprite(vm_context(lua, "fray.sprite"), name);
    vm_check_context(lua);
    return sprite;
}

// The table is plain data with one of the engine's metatables, so that `state` may keep it.
static int describe_sprite(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    const fray_sprite_info *sprite = find_sprite(lua, name);
    lua_createtable(lua, 0, 10);
    set_text(lua, "name", name);
    lua_pushboolean(lua, sprite->missing);
    lua_setfield(lua, -2, "missing");
    set_integer(lua, "width", sprite->width);
    set_integer(lua, "height", sprite->height);
    set_number(lua, "scale", sprite->scale);
    set_integer(lua, "frame_count", sprite->frame_count);
    set_number(lua, "duration", sprite->duration);
    lua_createtable(lua, 0, 2);
    set_number(lua, "x", sprite->origin_x);
    set_number(lua, "y", sprite->origin_y);
    lua_setfield(lua, -2, "origin");
    set_sequences(lua, sprite);
    set_regions(lua, sprite);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_setmetatable(lua, -2);
    return 1;
}

static const fray_sprite_info *check_self(lua_State *lua, const char *method) {
    lua_settop(lua, 2);
    if (!lua_istable(lua, 1) || lua_getfield(lua, 1, "name") != LUA_TSTRING) {
        vm_fail(lua, "write sprite:%s(…), with a colon", method);
    }
    return find_sprite(lua, lua_tostring(lua, -1));
}

static int sequence_index(lua_State *lua) {
    const fray_sprite_info *sprite = check_self(lua, "sequence_index");
    lua_pushinteger(lua, fray_sequence_index(sprite, luaL_checkstring(lua, 2)));
    return 1;
}

static int sequence_duration(lua_State *lua) {
    const fray_sprite_info *sprite = check_self(lua, "sequence_duration");
    if (lua_isnil(lua, 2)) {
        lua_pushnumber(lua, sprite->duration);
        return 1;
    }
    lua_Integer index = lua_type(lua, 2) == LUA_TSTRING
                            ? fray_sequence_index(sprite, lua_tostring(lua, 2))
                            : luaL_checkinteger(lua, 2);
    lua_pushnumber(lua, fray_sequence_duration(sprite, index == (int)index ? (int)index : -1));
    return 1;
}

void api_add_sprite(lua_State *lua) {
    static const luaL_Reg METHODS[] = {
        {"sequence_duration", sequence_duration}, {"sequence_index", sequence_index}, {0}};
    lua_createtable(lua, 0, 2);
    luaL_newlib(lua, METHODS);
    lua_pushvalue(lua, -1);
    library_register(lua, "sprite");
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pushvalue(lua, -1);
    library_register(lua, "sprite metatable");
    lua_pushcclosure(lua, describe_sprite, 1);
    lua_setfield(lua, -2, "sprite");
}
