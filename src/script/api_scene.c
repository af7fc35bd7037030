// The scene that `render` is given.
#include "script/api.h"

#include <float.h>

#include "script/api_level.h"
#include "script/arguments.h"
#include "script/convert.h"
#include "script/json.h"
#include "script/keys.h"

static void read_points(lua_State *lua, fray_context *fray, fray_item *item) {
    item->point_count = argument_list(lua, "points");
    fray_vector *points = fray_scratch(fray, item->point_count * sizeof *points);
    for (uint32_t i = 0; i < item->point_count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        points[i] = argument_vector(lua, "a point");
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

// One number scales both ways.
static fray_vector read_scale(lua_State *lua) {
    double both = lua_tonumber(lua, -1);
    fray_vector scale = lua_type(lua, -1) == LUA_TNUMBER ? (fray_vector){both, both, 0}
                                                         : argument_vector(lua, "scale");
    scale.z += DBL_MIN; // To the contract, all zeros mean the default.
    return scale;
}

static const char *read_data(lua_State *lua, fray_context *fray, const char *function) {
    argument_table(lua, "data");
    const char *json = json_write_value(lua, function, "data");
    return arena_string(&fray->scratch, strcmp(json, "[]") == 0 ? "{}" : json);
}

// clang-format off
enum field {
    ID, POSITION, SIZE, LAYER, ASSET, SHAPE, TEXT, COLOR, OPACITY, ROTATION, PITCH, ROLL, RADIUS,
    STROKE, ALIGN, POINTS, ACTION, PARTIAL, SPRITE, SCALE, SEQUENCE, REGION, FRAME, SINCE, TILES,
    HUD, CLASS, DATA, MODEL, SKIN, LEVEL, PART, LIGHT, WARPS, SEAT, EYE, FIELD_COUNT,
};
static const char *const FIELDS[] = {
    "id", "position", "size", "layer", "asset", "shape", "text", "color", "opacity", "rotation",
    "pitch", "roll", "radius", "stroke", "align", "points", "action", "partial", "sprite", "scale",
    "sequence", "region", "frame", "since", "tiles", "hud", "class", "data", "model", "skin",
    "level", "part", "light", "warps", "seat", "eye", NULL,
};
// clang-format on

// Those that are neither plain text nor a plain number.
static void read_odd_field(lua_State *lua, fray_context *fray, enum field field, fray_item *item) {
    const char *name = FIELDS[field];
    switch (field) {
    case POSITION:
        item->position = argument_vector(lua, name);
        break;
    case SIZE:
        item->size = argument_vector(lua, name);
        item->size.z += DBL_MIN;
        break;
    case SCALE:
        item->scale = read_scale(lua);
        break;
    case FRAME:
        item->frame = argument_integer(lua, name);
        item->still = true;
        break;
    case SINCE:
    case WARPS:
        *(field == SINCE ? &item->since : &item->warps) = (uint32_t)argument_integer(lua, name);
        break;
    case SHAPE:
        item->shape =
            (fray_shape)(FRAY_SHAPE_RECT +
                         argument_choice(lua, name, FRAY_STRINGS("rect", "circle", "line")));
        break;
    case OPACITY:
        item->transparency = 1 - argument_number(lua, name);
        break;
    case ALIGN:
        item->align =
            (fray_align)argument_choice(lua, name, FRAY_STRINGS("center", "left", "right"));
        break;
    case POINTS:
        read_points(lua, fray, item);
        break;
    case ACTION:
        read_action(lua, fray, item);
        break;
    case DATA:
        item->data = read_data(lua, fray, "scene:draw");
        break;
    default:
        *(field == HUD ? &item->hud : &item->partial) = true;
    }
}

static void read_field(lua_State *lua, fray_context *fray, enum field field, fray_item *item) {
    const char **texts[FIELD_COUNT] = {
        [ID] = &item->id,         [ASSET] = &item->asset,   [TEXT] = &item->text,
        [COLOR] = &item->color,   [SPRITE] = &item->sprite, [SEQUENCE] = &item->sequence,
        [REGION] = &item->region, [TILES] = &item->tiles,   [CLASS] = &item->class_name,
        [MODEL] = &item->model,   [LEVEL] = &item->level};
    double *numbers[FIELD_COUNT] = {[ROTATION] = &item->rotation,
                                    [PITCH] = &item->pitch,
                                    [ROLL] = &item->roll,
                                    [RADIUS] = &item->radius,
                                    [STROKE] = &item->stroke,
                                    [LIGHT] = &item->light,
                                    [EYE] = &item->eye};
    int *integers[FIELD_COUNT] = {
        [LAYER] = &item->layer, [SKIN] = &item->skin, [PART] = &item->part, [SEAT] = &item->seat};
    const char *name = FIELDS[field];
    if (texts[field]) {
        *texts[field] = read_text(lua, fray, name);
    } else if (numbers[field]) {
        *numbers[field] = argument_number(lua, name);
    } else if (integers[field]) {
        *integers[field] = argument_integer(lua, name);
    } else {
        read_odd_field(lua, fray, field, item);
    }
}

static fray_context *begin_method(lua_State *lua, const char *name) {
    vm_push_slot(lua, SLOT_SCENE);
    if (!lua_rawequal(lua, 1, -1)) {
        vm_fail(lua, "call it with a colon: scene:%s", name);
    }
    lua_pop(lua, 1);
    return vm_context(lua, name);
}

// A field that is false is left out, so that `action = empty and {…}` reads naturally.
static int draw(lua_State *lua) {
    fray_context *fray = begin_method(lua, "draw");
    fray_item item = {0};
    lua_settop(lua, 2);
    argument_table(lua, "scene:draw");
    for (lua_pushnil(lua); keys_step(lua, 2); lua_pop(lua, 1)) {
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

static int camera(lua_State *lua) {
    fray_context *fray = begin_method(lua, "camera");
    double x = luaL_checknumber(lua, 2);
    fray_camera(fray, (fray_vector){x, luaL_checknumber(lua, 3), 0});
    vm_check_context(lua);
    return 0;
}

static int data(lua_State *lua) {
    fray_context *fray = begin_method(lua, "data");
    lua_settop(lua, 2);
    fray_client_data(fray, read_data(lua, fray, "scene:data"));
    vm_check_context(lua);
    return 0;
}

static int level(lua_State *lua) {
    api_draw_level(lua, begin_method(lua, "level"));
    return 0;
}

static int draw_default(lua_State *lua) {
    fray_draw_default_scene(begin_method(lua, "default"));
    vm_check_context(lua);
    return 0;
}

void api_push_scene(lua_State *lua) {
    static const luaL_Reg METHODS[] = {
        {"background", background},
        {"camera", camera},
        {"data", data},
        {"default", draw_default},
        {"draw", draw},
        {"grid", grid},
        {"level", level},
        {0},
    };
    luaL_newlib(lua, METHODS);
    api_refuse_unknown_names(lua, "scene");
}
