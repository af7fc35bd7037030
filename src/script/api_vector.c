// A vector is a list of three numbers. Its names are left to the metatable, so that it hears of
// `entity.origin.x = 1`, which would otherwise change a copy in silence.
#include "script/api_vector.h"

#include <math.h>

#include "fray/math.h"
#include "physics/geometry.h"
#include "script/arguments.h"
#include "script/library.h"

void api_vector_push(lua_State *lua, fray_vector vector) {
    const double axes[] = {vector.x, vector.y, vector.z};
    lua_createtable(lua, 3, 0);
    for (int axis = 0; axis < 3; axis++) {
        lua_pushnumber(lua, axes[axis]);
        lua_rawseti(lua, -2, axis + 1);
    }
    vm_push_slot(lua, SLOT_VECTOR);
    lua_setmetatable(lua, -2);
}

bool api_vector_read(lua_State *lua, int index, fray_vector *vector) {
    int top = lua_gettop(lua);
    index = lua_absindex(lua, index);
    vm_push_slot(lua, SLOT_VECTOR);
    bool is_vector = lua_getmetatable(lua, index) && lua_rawequal(lua, -1, -2);
    double *const axes[] = {&vector->x, &vector->y, &vector->z};
    for (int axis = 0; is_vector && axis < 3; axis++) {
        lua_rawgeti(lua, index, axis + 1);
        *axes[axis] = lua_tonumber(lua, -1);
    }
    lua_settop(lua, top);
    return is_vector;
}

static fray_vector operand(lua_State *lua, int index) {
    lua_pushvalue(lua, index);
    fray_vector vector = argument_vector(lua, "a vector");
    lua_pop(lua, 1);
    return vector;
}

static int give(lua_State *lua, fray_vector vector) {
    api_vector_push(lua, vector);
    return 1;
}

static int read_part(lua_State *lua) {
    size_t size = 0;
    const char *name = lua_type(lua, 2) == LUA_TSTRING ? lua_tolstring(lua, 2, &size) : NULL;
    if (!name) {
        return 0; // As ipairs expects past the end.
    }
    if (size == 1 && name[0] >= 'x' && name[0] <= 'z') {
        lua_rawgeti(lua, 1, name[0] - 'x' + 1);
    } else if (strcmp(name, "length") == 0) {
        lua_pushnumber(lua, fray_length(operand(lua, 1)));
    } else {
        vm_fail(lua, "a vector has x, y, z and length, but no '%.80s'", name);
    }
    return 1;
}

static int refuse_change(lua_State *lua) {
    vm_fail(lua, "a vector is a copy, and cannot be changed; set the entity's x or velocity_x, or "
                 "assign a whole vector, as in entity.origin = { 1, 2 }");
}

static int add(lua_State *lua) {
    fray_vector first = operand(lua, 1);
    return give(lua, fray_add(first, operand(lua, 2)));
}

static int subtract(lua_State *lua) {
    fray_vector first = operand(lua, 1);
    return give(lua, fray_subtract(first, operand(lua, 2)));
}

static int negate(lua_State *lua) {
    return give(lua, fray_subtract((fray_vector){0}, operand(lua, 1)));
}

static int multiply(lua_State *lua) {
    int factor = lua_istable(lua, 1) ? 2 : 1;
    lua_pushvalue(lua, factor);
    double number = argument_number(lua, "a vector's factor");
    return give(lua, fray_times(operand(lua, 3 - factor), number));
}

static int divide(lua_State *lua) {
    double divisor = argument_number(lua, "a vector's divisor");
    fray_vector vector = operand(lua, 1);
    return give(lua, (fray_vector){vector.x / divisor, vector.y / divisor, vector.z / divisor});
}

// Lua asks this about any table that a vector is compared with.
static int equal(lua_State *lua) {
    bool same = lua_getmetatable(lua, 1) && lua_getmetatable(lua, 2) && lua_rawequal(lua, -1, -2);
    lua_pushboolean(lua, same && fray_same(operand(lua, 1), operand(lua, 2)));
    return 1;
}

static int to_text(lua_State *lua) {
    for (int axis = 1; axis <= 3; axis++) {
        lua_pushstring(lua, axis == 1 ? "(" : ", ");
        lua_rawgeti(lua, 1, axis);
        library_to_text(lua, -1, NULL);
        lua_remove(lua, -2);
    }
    lua_pushliteral(lua, ")");
    lua_concat(lua, lua_gettop(lua) - 1);
    return 1;
}

static int make(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    double y = luaL_checknumber(lua, 2);
    return give(lua, (fray_vector){x, y, luaL_optnumber(lua, 3, 0)});
}

static int dot(lua_State *lua) {
    lua_settop(lua, 2);
    fray_vector first = operand(lua, 1);
    lua_pushnumber(lua, fray_dot(first, operand(lua, 2)));
    return 1;
}

static int cross(lua_State *lua) {
    lua_settop(lua, 2);
    fray_vector first = operand(lua, 1);
    return give(lua, fray_cross(first, operand(lua, 2)));
}

static int unit(lua_State *lua) {
    lua_settop(lua, 1);
    return give(lua, fray_unit(operand(lua, 1)));
}

static int axes(lua_State *lua) {
    lua_settop(lua, 1);
    fray_axes facing = fray_axes_of(operand(lua, 1));
    api_vector_push(lua, facing.forward);
    api_vector_push(lua, facing.left);
    api_vector_push(lua, facing.up);
    return 3;
}

static int angles_of(lua_State *lua) {
    lua_settop(lua, 1);
    fray_vector way = operand(lua, 1);
    double pitch = fray_atan2(0 - way.z, fray_length(vector_flat(way)));
    return give(lua, fray_times((fray_vector){pitch, fray_atan2(way.y, way.x), 0}, 180 / M_PI));
}

void api_add_vectors(lua_State *lua) {
    static const luaL_Reg EVENTS[] = {
        {"__index", read_part},  {"__newindex", refuse_change},
        {"__add", add},          {"__sub", subtract},
        {"__unm", negate},       {"__mul", multiply},
        {"__div", divide},       {"__eq", equal},
        {"__tostring", to_text}, {0},
    };
    static const luaL_Reg FUNCTIONS[] = {
        {"angles_of", angles_of},
        {"axes", axes},
        {"cross", cross},
        {"dot", dot},
        {"unit", unit},
        {"vector", make},
        {0},
    };
    vm_push_slot(lua, SLOT_VECTOR);
    luaL_setfuncs(lua, EVENTS, 0);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    library_register(lua, "vector");
    luaL_setfuncs(lua, FUNCTIONS, 0);
}

void api_vector_set(lua_State *lua, const char *name, fray_vector vector) {
    api_vector_push(lua, vector);
    lua_setfield(lua, -2, name);
}
