// fray.level, a level's methods, and scene:level.
//
// A level's table finds the level again by its name, so it can be kept in the state and saved.
#include "script/api_level.h"

#include "assets/level.h"
#include "base/spelling.h"
#include "script/arguments.h"
#include "script/keys.h"
#include "script/library.h"

static const fray_level *load(lua_State *lua, const char *name) {
    const fray_level *level = fray_level_load(vm_context(lua, "fray.level"), name);
    vm_check_context(lua);
    return level;
}

// The name of the level at this index, or NULL if that is no level. The table keeps it alive.
static const char *name_at(lua_State *lua, int index) {
    if (!lua_istable(lua, index)) {
        return NULL;
    }
    lua_pushliteral(lua, "name");
    const char *name = lua_rawget(lua, index) == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
    lua_pop(lua, 1);
    return name;
}

static const fray_level *begin_method(lua_State *lua, const char *method) {
    const char *name = name_at(lua, 1);
    if (!name) {
        vm_fail(lua, "call it with a colon: level:%s", method);
    }
    return load(lua, name);
}

// NULL if the argument is left out.
static const fray_level_layer *check_layer(lua_State *lua, const fray_level *level, int argument) {
    const char *name = luaL_optstring(lua, argument, NULL);
    const fray_level_layer *layer = name ? fray_level_find_layer(level, name) : NULL;
    if (name && !layer) {
        struct spelling spelling = {.typed = name};
        for (uint32_t i = 0; i < level->layer_count; i++) {
            spelling_offer(&spelling, level->layers[i].name);
        }
        struct error error;
        error_set(&error, ERROR_GAME, "%s has no layer '%.80s'", level->name, name);
        spelling_advise(&spelling, &error);
        vm_raise(lua, &error);
    }
    return layer;
}

static int check_place(lua_State *lua, int argument) {
    lua_Integer place = luaL_checkinteger(lua, argument);
    return place < INT32_MIN || place > INT32_MAX ? INT32_MAX : (int)place;
}

static fray_vector check_point(lua_State *lua) {
    double x = luaL_checknumber(lua, 2);
    return (fray_vector){x, luaL_checknumber(lua, 3), 0};
}

static int cell(lua_State *lua) {
    const fray_level *level = begin_method(lua, "cell");
    int column = check_place(lua, 2);
    int row = check_place(lua, 3);
    api_push_cell(lua, fray_level_cell(level, check_layer(lua, level, 4), column, row));
    return 1;
}

static int cell_at(lua_State *lua) {
    const fray_level *level = begin_method(lua, "cell_at");
    fray_vector point = check_point(lua);
    api_push_cell(lua, fray_level_cell_at(level, check_layer(lua, level, 4), point));
    return 1;
}

static int layer(lua_State *lua) {
    const fray_level *level = begin_method(lua, "layer");
    luaL_checkstring(lua, 2);
    api_push_level_layer(lua, check_layer(lua, level, 2));
    return 1;
}

static int layers(lua_State *lua) {
    const fray_level *level = begin_method(lua, "layers");
    lua_createtable(lua, (int)level->layer_count, 0);
    for (uint32_t i = 0; i < level->layer_count; i++) {
        api_push_level_layer(lua, &level->layers[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

// By its name, or by its id.
static int object(lua_State *lua) {
    const fray_level *level = begin_method(lua, "object");
    const fray_level_object *found = NULL;
    if (lua_type(lua, 2) == LUA_TNUMBER) {
        lua_Integer id = luaL_checkinteger(lua, 2);
        for (uint32_t i = 0; i < level->object_count && !found && id != 0; i++) {
            found = level->objects[i].id == id ? &level->objects[i] : NULL;
        }
    } else {
        found = fray_level_find_object(level, luaL_checkstring(lua, 2));
    }
    if (found) {
        api_push_level_object(lua, found);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

// A condition that is NULL holds for all.
static void push_objects(lua_State *lua, const fray_level *level, const char *class_name,
                         const fray_vector *point) {
    lua_Integer count = 0;
    lua_newtable(lua);
    for (uint32_t i = 0; i < level->object_count; i++) {
        const fray_level_object *each = &level->objects[i];
        if ((!class_name || strcmp(each->class_name, class_name) == 0) &&
            (!point || fray_level_object_contains(each, *point))) {
            api_push_level_object(lua, each);
            lua_rawseti(lua, -2, ++count);
        }
    }
}

static int objects(lua_State *lua) {
    const fray_level *level = begin_method(lua, "objects");
    push_objects(lua, level, luaL_optstring(lua, 2, NULL), NULL);
    return 1;
}

static int objects_at(lua_State *lua) {
    const fray_level *level = begin_method(lua, "objects_at");
    fray_vector point = check_point(lua);
    push_objects(lua, level, luaL_optstring(lua, 4, NULL), &point);
    return 1;
}

static int open_level(lua_State *lua) {
    const fray_level *current =
        lua_isnone(lua, 1) ? fray_current_level(vm_context(lua, "fray.level")) : NULL;
    api_push_level(lua, current ? current : load(lua, luaL_checkstring(lua, 1)));
    return 1;
}

static int check_level(lua_State *lua) {
    const char *why =
        fray_check_level(vm_context(lua, "fray.check_level"), luaL_checkstring(lua, 1));
    vm_check_context(lua);
    lua_pushboolean(lua, !why);
    lua_pushstring(lua, why);
    return 2;
}

void api_add_level(lua_State *lua) {
    static const luaL_Reg METHODS[] = {
        {"cell", cell},     {"cell_at", cell_at}, {"layer", layer},           {"layers", layers},
        {"object", object}, {"objects", objects}, {"objects_at", objects_at}, {0},
    };
    lua_createtable(lua, 0, 2);
    luaL_newlib(lua, METHODS);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    library_register(lua, "level");

    lua_pushcfunction(lua, open_level);
    lua_setfield(lua, -2, "level");
    lua_pushcfunction(lua, check_level);
    lua_setfield(lua, -2, "check_level");
}

static bool wants_classes(lua_State *lua, bool wanted) {
    lua_settop(lua, 3);
    if (!lua_isnil(lua, 3)) {
        argument_table(lua, "scene:level");
        for (lua_pushnil(lua); keys_step(lua, 3); lua_pop(lua, 1)) {
            argument_field(lua, "scene:level", FRAY_STRINGS("with_classes"));
            wanted = lua_toboolean(lua, -1);
        }
    }
    return wanted;
}

// Only to look at a level does not make it part of the rules, and a missing one is no mistake.
void api_draw_level(lua_State *lua, fray_context *fray) {
    const struct rules *rules = fray->setup.rules;
    const char *name = name_at(lua, 2);
    name = name ? name : luaL_checkstring(lua, 2);
    bool with_classes = wants_classes(lua, !(rules->capabilities & CAPABILITY_ENTITIES));
    const struct level *level = catalog_find(rules->catalog, ASSET_LEVEL, name)->content;
    if (level) {
        fray_draw_level(fray, &level->shown, with_classes);
    } else {
        fray_draw(fray, &(fray_item){.tiles = name, .layer = -1});
    }
    vm_check_context(lua);
}
