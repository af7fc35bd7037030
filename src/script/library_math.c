// The `math` library, with the match's random numbers and the same bits on every machine.
#include "script/library.h"

#include <lualib.h>

#include "fray/math.h"

static int push_number(lua_State *lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

static int sine(lua_State *lua) {
    return push_number(lua, fray_sin(luaL_checknumber(lua, 1)));
}

static int cosine(lua_State *lua) {
    return push_number(lua, fray_cos(luaL_checknumber(lua, 1)));
}

static int tangent(lua_State *lua) {
    return push_number(lua, fray_tan(luaL_checknumber(lua, 1)));
}

static int arcsine(lua_State *lua) {
    return push_number(lua, fray_asin(luaL_checknumber(lua, 1)));
}

static int arccosine(lua_State *lua) {
    return push_number(lua, fray_acos(luaL_checknumber(lua, 1)));
}

static int arctangent(lua_State *lua) {
    return push_number(lua, fray_atan2(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
}

static int exponential(lua_State *lua) {
    return push_number(lua, fray_exp(luaL_checknumber(lua, 1)));
}

static int logarithm(lua_State *lua) {
    double number = luaL_checknumber(lua, 1);
    return push_number(lua, lua_isnoneornil(lua, 2)
                                ? fray_ln(number)
                                : fray_logarithm(number, luaL_checknumber(lua, 2)));
}

static int draw_random(lua_State *lua) {
    fray_context *fray = vm_context(lua, "math.random");
    int count = lua_gettop(lua);
    if (count == 0) {
        return push_number(lua, fray_random_fraction(fray));
    }
    luaL_argcheck(lua, count <= 2, 3, "too many arguments");
    lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count);
    // math.random(0) gives 64 bits, which the range below comes to by itself.
    luaL_argcheck(lua, low <= high || (count == 1 && high == 0), count, "interval is empty");
    lua_Unsigned offset = fray_random_below(fray, (lua_Unsigned)high - (lua_Unsigned)low + 1);
    lua_pushinteger(lua, (lua_Integer)((lua_Unsigned)low + offset));
    return 1;
}

// The match has seeded the stream, and a habitual call does no harm.
static int ignore_seed(lua_State *lua) {
    (void)lua;
    return 0;
}

const struct library MATH_LIBRARY = {
    .name = "math",
    .open = luaopen_math,
    .kept = FRAY_STRINGS("abs", "ceil", "deg", "floor", "fmod", "huge", "max", "maxinteger", "min",
                         "mininteger", "modf", "pi", "rad", "sqrt", "tointeger", "type", "ult"),
    .mended =
        (const luaL_Reg[]){
            {"acos", arccosine},
            {"asin", arcsine},
            {"atan", arctangent},
            {"cos", cosine},
            {"exp", exponential},
            {"log", logarithm},
            {"random", draw_random},
            {"randomseed", ignore_seed},
            {"sin", sine},
            {"tan", tangent},
            {0},
        },
};
