#include "script/arguments.h"

#include "base/spelling.h"
#include "script/api_entity.h"
#include "script/convert.h"
#include "script/keys.h"

void argument_fail(lua_State *lua, const char *name, const char *expected) {
    vm_fail(lua, "%s: expected %s, got %s", name, expected, convert_describe(lua, -1));
}

const char *argument_string(lua_State *lua, const char *name) {
    if (lua_type(lua, -1) != LUA_TSTRING) {
        argument_fail(lua, name, "a string");
    }
    return lua_tostring(lua, -1);
}

double argument_number(lua_State *lua, const char *name) {
    if (lua_type(lua, -1) != LUA_TNUMBER) {
        argument_fail(lua, name, "a number");
    }
    return lua_tonumber(lua, -1);
}

int argument_integer(lua_State *lua, const char *name) {
    int whole;
    lua_Integer integer = lua_tointegerx(lua, -1, &whole);
    if (lua_type(lua, -1) != LUA_TNUMBER || !whole || integer < INT32_MIN || integer > INT32_MAX) {
        argument_fail(lua, name, "a whole number");
    }
    return (int)integer;
}

void argument_table(lua_State *lua, const char *name) {
    if (!lua_istable(lua, -1)) {
        argument_fail(lua, name, "a table");
    }
}

// Only an entity's metatable is asked: another could free a text that the caller has just read.
static int push_axis(lua_State *lua, const char *axis) {
    lua_pushstring(lua, axis);
    if (lua_rawget(lua, -2) == LUA_TNIL && api_entity_handle(lua, -2).generation) {
        lua_pop(lua, 1);
        return lua_getfield(lua, -1, axis);
    }
    return lua_type(lua, -1);
}

fray_vector argument_vector(lua_State *lua, const char *name) {
    static const char *const AXES[] = {"x", "y", "z"};
    double numbers[3] = {0};
    if (!lua_istable(lua, -1)) {
        argument_fail(lua, name, "two numbers, as in { 1, 2 }");
    }
    bool named = lua_rawlen(lua, -1) == 0;
    for (int axis = 0; axis < 3; axis++) {
        int type = named ? push_axis(lua, AXES[axis]) : lua_rawgeti(lua, -1, axis + 1);
        if (type != LUA_TNUMBER && (axis < 2 || type != LUA_TNIL)) {
            vm_fail(lua, "%s[%d]: expected a number, got %s", name, axis + 1,
                    convert_describe(lua, -1));
        }
        numbers[axis] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
    return (fray_vector){numbers[0], numbers[1], numbers[2]};
}

fray_vector argument_point(lua_State *lua, int index, const char *name) {
    lua_pushvalue(lua, index);
    fray_vector point = argument_vector(lua, name);
    lua_pop(lua, 1);
    return point;
}

uint32_t argument_list(lua_State *lua, const char *name) {
    if (!lua_istable(lua, -1)) {
        argument_fail(lua, name, "a list");
    }
    int table = lua_gettop(lua);
    lua_Integer count = keys_count_sequence(lua, table);
    struct keys others = keys_sort(lua, table, count);
    if (others.count > 0) {
        key_push(lua, &others.sorted[0]);
        vm_fail(lua, "%s: expected a list without gaps, got a table with %s as a key", name,
                convert_describe(lua, -1));
    }
    lua_pop(lua, 1);
    return (uint32_t)count;
}

static int find_name(lua_State *lua, const char *typed, const char *const *names, const char *owner,
                     const char *complaint) {
    for (int i = 0; names[i]; i++) {
        if (names[i][0] == typed[0] && strcmp(names[i], typed) == 0) {
            return i;
        }
    }
    struct spelling spelling = {.typed = typed};
    struct error error;
    spelling_offer_all(&spelling, names);
    error_set(&error, ERROR_GAME, "%s%s '%.80s'", owner, complaint, typed);
    spelling_advise(&spelling, &error);
    vm_raise(lua, &error);
}

int argument_choice(lua_State *lua, const char *name, const char *const *choices) {
    return find_name(lua, argument_string(lua, name), choices, name, " cannot be");
}

int argument_field(lua_State *lua, const char *name, const char *const *fields) {
    if (lua_type(lua, -2) != LUA_TSTRING) {
        vm_fail(lua, "%s: expected named fields, got %s as a key", name, convert_describe(lua, -2));
    }
    return find_name(lua, lua_tostring(lua, -2), fields, name, " has no field");
}
