// The scene that `render` is given.
#include "script/api.h"

#include <float.h>

#include "script/arguments.h"
#include "script/convert.h"

// Reads {x, y} or {x, y, z}, with or without the names.
static fray_vector read_vector(lua_State *lua, const char *name) {
    static const char *const AXES[] = {"x", "y", "z"};
    double numbers[3] = {0};
    if (!lua_istable(lua, -1)) {
        argument_fail(lua, name, "two numbers, as in { 1, 2 }");
    }
    bool named = lua_rawlen(lua, -1) == 0;
    for (int axis = 0; axis < 3; axis++) {
        int type = named ? lua_getfield(lua, -1, AXES[axis]) : lua_rawgeti(lua, -1, axis + 1);
        if (type != LUA_TNUMBER && (axis < 2 || type != LUA_TNIL)) {
            vm_fail(lua, "%s[%d]: expected a number, got %s", name, axis + 1,
                    convert_describe(lua, -1));
        }
        numbers[axis] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
    return (fray_vector){numbers[0], numbers[1], numbers[2]};
}

static void read_points(lua_State *lua, fray_context *fray, fray_item *item) {
    item->point_count = argument_list(lua, "points");
    fray_vector *points = fray_scratch(fray, item->point_count * sizeof *points);
    for (uint32_t i = 0; i < item->point_count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        points[i] = read_vector(lua, "a point");
        lua_pop(lua, 1);
    }
    item->points = points;
}

static void read_action(lua_State *lua, fray_context *fray, fray_item *item) {
    struct error error;
    if (!convert_read(lua, &fray->setup.rules->schema.player_action,
                      &(struct value_path){.name = "action", .index = 1}, &fray->scratch,
                      &item->action, &error)) {
        vm_raise(lua, &error);
    }
}

// A number will do, as it does for `..`.
static const char *read_text(lua_State *lua, fray_context *fray, const char *name) {
    if (lua_type(lua, -1) == LUA_TNUMBER) {
        lua_tostring(lua, -1);
    }
    return arena_string(&fray->scratch, argument_string(lua, name));
}

// clang-format off
enum field {
    ID, POSITION, SIZE, LAYER, ASSET, SHAPE, TEXT, COLOR, OPACITY, ROTATION, PITCH, ROLL, RADIUS,
    STROKE, ALIGN, POINTS, ACTION, PARTIAL,
};
static const char *const FIELDS[] = {
    "id", "position", "size", "layer", "asset", "shape", "text", "color", "opacity", "rotation",
    "pitch", "roll", "radius", "stroke", "align", "points", "action", "partial", NULL,
};
// clang-format on

static void read_field(lua_State *lua, fray_context *fray, enum field field, fray_item *item) {
    const char **texts[PARTIAL + 1] = {
        [ID] = &item->id, [ASSET] = &item->asset, [TEXT] = &item->text, [COLOR] = &item->color};
    double *numbers[PARTIAL + 1] = {[ROTATION] = &item->rotation,
                                    [PITCH] = &item->pitch,
                                    [ROLL] = &item->roll,
                                    [RADIUS] = &item->radius,
                                    [STROKE] = &item->stroke};
    const char *name = FIELDS[field];
    if (texts[field]) {
        *texts[field] = read_text(lua, fray, name);
    } else if (numbers[field]) {
        *numbers[field] = argument_number(lua, name);
    } else if (field == POSITION) {
        item->position = read_vector(lua, name);
    } else if (field == SIZE) {
        item->size = read_vector(lua, name);
        item->size.z += DBL_MIN; // To the contract, all zeros mean the default.
    } else if (field == LAYER) {
        item->layer = argument_integer(lua, name);
    } else if (field == SHAPE) {
        item->shape =
            (fray_shape)(FRAY_SHAPE_RECT +
                         argument_choice(lua, name, FRAY_STRINGS("rect", "circle", "line")));
    } else if (field == OPACITY) {
        item->transparency = 1 - argument_number(lua, name);
    } else if (field == ALIGN) {
        item->align =
            (fray_align)argument_choice(lua, name, FRAY_STRINGS("center", "left", "right"));
    } else if (field == POINTS) {
        read_points(lua, fray, item);
    } else if (field == ACTION) {
        read_action(lua, fray, item);
    } else {
        item->partial = true;
    }
}

static fray_context *begin_method(lua_State *lua, const char *name) {
    vm_push_slot(lua, SLOT_SCENE);
    if (!lua_rawequal(lua, 1, -1)) {
        vm_fail(lua, "call it with a colon: scene:%s", name);
    }
    lua_pop(lua, 1);
    fray_context *fray = vm_context(lua, name);
    if (arena_size(&fray->scratch) > VM_MAX_MEMORY) { // What is drawn is copied out of the VM.
        vm_of(lua)->overrun = OVERRUN_MEMORY;
        vm_check(lua);
    }
    return fray;
}

// A field that is false is left out, so that `action = empty and {…}` reads naturally.
static int draw(lua_State *lua) {
    fray_context *fray = begin_method(lua, "draw");
    fray_item item = {0};
    lua_settop(lua, 2);
    argument_table(lua, "scene:draw");
    for (lua_pushnil(lua); lua_next(lua, 2); lua_pop(lua, 1)) {
        enum field field = (enum field)argument_field(lua, "scene:draw", FIELDS);
        if (lua_toboolean(lua, -1)) {
            read_field(lua, fray, field, &item);
        }
    }
    fray_draw(fray, &item);
    vm_check_context(lua);
    return 0;
}

static int grid(lua_State *lua) {
    fray_context *fray = begin_method(lua, "grid");
    double columns = luaL_checknumber(lua, 2);
    fray_grid(fray, columns, luaL_checknumber(lua, 3));
    vm_check_context(lua);
    return 0;
}

static int background(lua_State *lua) {
    fray_context *fray = begin_method(lua, "background");
    fray_background(fray, luaL_checkstring(lua, 2));
    vm_check_context(lua);
    return 0;
}

void api_push_scene(lua_State *lua) {
    static const luaL_Reg METHODS[] = {
        {"background", background}, {"draw", draw}, {"grid", grid}, {0}};
    luaL_newlib(lua, METHODS);
    api_refuse_unknown_names(lua, "scene");
}
