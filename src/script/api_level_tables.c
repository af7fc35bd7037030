// The parts of a level, as tables.
#include "script/api_level.h"

#include "assets/level.h"
#include "script/setters.h"

// Each sets a field of the table on top of the stack.

static void set_label(lua_State *lua, const char *name, const char *text) {
    set_text(lua, name, *text ? text : NULL);
}

// A whole number is an integer, which prints as the editor shows it.
static void set_figure(lua_State *lua, const char *name, double number) {
    lua_Integer whole;
    if (lua_numbertointeger(number, &whole) && (double)whole == number) {
        set_integer(lua, name, whole);
    } else {
        set_number(lua, name, number);
    }
}

static void push_point(lua_State *lua, fray_vector point) {
    lua_createtable(lua, 0, 3);
    set_figure(lua, "x", point.x);
    set_figure(lua, "y", point.y);
    set_figure(lua, "z", point.z);
}

static void set_point(lua_State *lua, const char *name, fray_vector point) {
    push_point(lua, point);
    lua_setfield(lua, -2, name);
}

static void set_class(lua_State *lua, const char *class_name, fray_properties properties) {
    set_label(lua, "class", class_name);
    api_push_properties(lua, properties);
    lua_setfield(lua, -2, "properties");
}

static void push_value(lua_State *lua, const fray_property *property) {
    switch (property->kind) {
    case FRAY_PROPERTY_BOOL:
        lua_pushboolean(lua, property->number != 0);
        break;
    case FRAY_PROPERTY_INT:
    case FRAY_PROPERTY_OBJECT:
        lua_pushinteger(lua, (lua_Integer)property->number);
        break;
    case FRAY_PROPERTY_FLOAT:
        lua_pushnumber(lua, property->number);
        break;
    case FRAY_PROPERTY_RECORD:
        api_push_properties(lua, property->members);
        break;
    default:
        lua_pushstring(lua, property->text);
    }
}

void api_push_properties(lua_State *lua, fray_properties properties) {
    luaL_checkstack(lua, 4, NULL);
    vm_check(lua);
    lua_createtable(lua, 0, (int)properties.count);
    for (uint32_t i = 0; i < properties.count; i++) {
        push_value(lua, &properties.items[i]);
        lua_setfield(lua, -2, properties.items[i].name);
    }
}

void api_push_level_object(lua_State *lua, const fray_level_object *object) {
    lua_createtable(lua, 0, 16);
    set_figure(lua, "id", object->id);
    set_label(lua, "name", object->name);
    set_class(lua, object->class_name, object->properties);
    set_text(lua, "shape", LEVEL_SHAPE_NAMES[object->shape]);
    set_flag(lua, "visible", object->visible);
    set_point(lua, "position", object->position);
    set_point(lua, "size", object->size);
    set_figure(lua, "rotation", object->rotation);
    set_point(lua, "origin", object->origin);
    set_text(lua, "text", object->text);
    set_text(lua, "region", object->region);
    set_text(lua, "color", object->color);
    set_figure(lua, "layer", object->layer);
    if (object->part > 0) {
        set_figure(lua, "part", object->part);
    }
    if (object->points) {
        lua_createtable(lua, (int)object->point_count, 0);
        for (uint32_t i = 0; i < object->point_count; i++) {
            push_point(lua, object->points[i]);
            lua_rawseti(lua, -2, i + 1);
        }
        lua_setfield(lua, -2, "points");
    }
}

void api_push_level_layer(lua_State *lua, const fray_level_layer *layer) {
    lua_createtable(lua, 0, 8);
    set_label(lua, "name", layer->name);
    set_class(lua, layer->class_name, layer->properties);
    set_text(lua, "kind", LEVEL_LAYER_NAMES[layer->kind]);
    set_flag(lua, "visible", layer->visible);
    set_point(lua, "offset", layer->offset);
    set_figure(lua, "layer", layer->layer);
    if (layer->frame >= 0) {
        set_figure(lua, "frame", layer->frame);
    }
}

void api_push_cell(lua_State *lua, fray_cell cell) {
    const fray_tile *tile = cell.tile;
    if (!tile) {
        lua_pushnil(lua);
        return;
    }
    lua_createtable(lua, 0, 16);
    set_figure(lua, "column", cell.column);
    set_figure(lua, "row", cell.row);
    set_text(lua, "layer_name", cell.layer->name);
    set_flag(lua, "flip_diagonal", cell.flip_diagonal);
    set_flag(lua, "flip_x", cell.flip_x);
    set_flag(lua, "flip_y", cell.flip_y);
    set_text(lua, "tileset", tile->tileset);
    set_figure(lua, "id", tile->id);
    set_class(lua, tile->class_name, tile->properties);
    set_point(lua, "size", tile->size);
    set_text(lua, "region", tile->region);
    lua_createtable(lua, (int)tile->shape_count, 0);
    for (uint32_t i = 0; i < tile->shape_count; i++) {
        api_push_level_object(lua, &tile->shapes[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "shapes");
}

void api_push_level(lua_State *lua, const fray_level *level) {
    lua_createtable(lua, 0, 8);
    set_text(lua, "name", level->name);
    set_class(lua, level->class_name, level->properties);
    set_text(lua, "background", level->background);
    set_point(lua, "position", level->position);
    set_point(lua, "size", level->size);
    set_point(lua, "cell_size", level->cell_size);
    vm_push_slot(lua, SLOT_LIBRARIES);
    lua_getfield(lua, -1, "level");
    lua_setmetatable(lua, -3);
    lua_pop(lua, 1);
}
