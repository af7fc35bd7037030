// fray.sprite and fray.model, and the methods of the tables that they give.
#include "script/api.h"

#include "fray/model.h"
#include "script/api_vector.h"
#include "script/library.h"
#include "script/setters.h"

// What a sprite and a model share.
struct timings {
    bool missing;
    int frame_count;
    double duration;
    int sequence_count;
    const fray_sequence_info *const *sequences;
};

#define TIMINGS_OF(info)                                                      \
    ((struct timings){(info)->missing, (info)->frame_count, (info)->duration, \
                      (info)->sequence_count, (info)->sequences})

static void set_sequences(lua_State *lua, struct timings timings) {
    lua_createtable(lua, timings.sequence_count, 0);
    for (int i = 0; i < timings.sequence_count; i++) {
        const fray_sequence_info *sequence = timings.sequences[i];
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

static const fray_model_info *find_model(lua_State *lua, const char *name) {
    const fray_model_info *model = fray_model(vm_context(lua, "fray.model"), name);
    vm_check_context(lua);
    return model;
}

// The table is plain data with one of the engine's metatables, so that `state` may keep it.
static void push_description(lua_State *lua, const char *name, struct timings timings) {
    lua_createtable(lua, 0, 10);
    set_text(lua, "name", name);
    set_flag(lua, "missing", timings.missing);
    set_integer(lua, "frame_count", timings.frame_count);
    set_number(lua, "duration", timings.duration);
    set_sequences(lua, timings);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_setmetatable(lua, -2);
}

static int describe_sprite(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    const fray_sprite_info *sprite = find_sprite(lua, name);
    push_description(lua, name, TIMINGS_OF(sprite));
    set_integer(lua, "width", sprite->width);
    set_integer(lua, "height", sprite->height);
    set_number(lua, "scale", sprite->scale);
    lua_createtable(lua, 0, 2);
    set_number(lua, "x", sprite->origin_x);
    set_number(lua, "y", sprite->origin_y);
    lua_setfield(lua, -2, "origin");
    set_regions(lua, sprite);
    return 1;
}

static int describe_model(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    const fray_model_info *model = find_model(lua, name);
    push_description(lua, name, TIMINGS_OF(model));
    set_integer(lua, "skin_count", model->skin_count);
    set_integer(lua, "triangle_count", model->triangle_count);
    api_vector_push(lua, model->bounds.mins);
    lua_setfield(lua, -2, "mins");
    api_vector_push(lua, model->bounds.maxs);
    lua_setfield(lua, -2, "maxs");
    return 1;
}

static struct timings check_self(lua_State *lua, const char *method) {
    lua_settop(lua, 2);
    if (!lua_istable(lua, 1) || lua_getfield(lua, 1, "name") != LUA_TSTRING) {
        vm_fail(lua, "write sprite:%s(…), with a colon", method);
    }
    const char *name = lua_tostring(lua, -1);
    if (asset_kind_of(name) == ASSET_MODEL) {
        const fray_model_info *model = find_model(lua, name);
        return TIMINGS_OF(model);
    }
    const fray_sprite_info *sprite = find_sprite(lua, name);
    return TIMINGS_OF(sprite);
}

static int find_sequence(struct timings timings, const char *name) {
    int index = timings.sequence_count - 1;
    while (index >= 0 && strcmp(timings.sequences[index]->name, name) != 0) {
        index--;
    }
    return index;
}

static int sequence_index(lua_State *lua) {
    struct timings timings = check_self(lua, "sequence_index");
    lua_pushinteger(lua, find_sequence(timings, luaL_checkstring(lua, 2)));
    return 1;
}

static int sequence_duration(lua_State *lua) {
    struct timings timings = check_self(lua, "sequence_duration");
    if (lua_isnil(lua, 2)) {
        lua_pushnumber(lua, timings.duration);
        return 1;
    }
    lua_Integer index = lua_type(lua, 2) == LUA_TSTRING
                            ? find_sequence(timings, lua_tostring(lua, 2))
                            : luaL_checkinteger(lua, 2);
    bool known = index >= 0 && index < timings.sequence_count;
    lua_pushnumber(lua, known ? timings.sequences[index]->duration : 0);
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
    set_flag(lua, "__metatable", false);
    lua_pushvalue(lua, -1);
    library_register(lua, "sprite metatable");
    lua_pushvalue(lua, -1);
    lua_pushcclosure(lua, describe_model, 1);
    lua_setfield(lua, -3, "model");
    lua_pushcclosure(lua, describe_sprite, 1);
    lua_setfield(lua, -2, "sprite");
}
