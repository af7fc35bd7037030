// The calls that the linker takes from Lua, so that numbers are the same on every machine.
//
// A NaN's sign and payload depend on the processor, and a save does not keep them. They can show
// only where a number is read through the API or turned into text, so there all NaNs become one.
#include <lua.h>
#include <math.h>

#include "fray/math.h"

_Static_assert(LUA_VERSION_NUM == 504, "the layout below is that of Lua 5.4's values");

struct tagged_value {
    lua_Number number;
    unsigned char tag;
};

enum {
    FLOAT_TAG = LUA_TNUMBER | 1 << 4
};

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
lua_Number __real_lua_tonumberx(lua_State *lua, int index, int *is_number);
void __real_luaO_tostring(lua_State *lua, struct tagged_value *value);

// Of `^`.
double __wrap_pow(double base, double power) {
    return fray_pow(base, power);
}

lua_Number __wrap_lua_tonumberx(lua_State *lua, int index, int *is_number) {
    lua_Number number = __real_lua_tonumberx(lua, index, is_number);
    return isnan(number) ? NAN : number;
}

// Of `..`, and of a function that is given a number for a string.
void __wrap_luaO_tostring(lua_State *lua, struct tagged_value *value) {
    if (value->tag == FLOAT_TAG && isnan(value->number)) {
        value->number = NAN;
    }
    __real_luaO_tostring(lua, value);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
