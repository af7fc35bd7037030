#include "script/convert.h"

#include <math.h>

#include "script/keys.h"

enum {
    SHOWN_STRING_SIZE = 40
};

void convert_fill(lua_State *lua, const struct type *type, const fray_value *record) {
    luaL_checkstack(lua, 3, NULL);
    for (uint32_t i = 0; i < record->count; i++) {
        convert_push(lua, type->members[i].type, &record->items[i]);
        lua_setfield(lua, -2, type->members[i].name);
    }
}

void convert_push(lua_State *lua, const struct type *type, const fray_value *value) {
    switch (value->kind) {
    case FRAY_ABSENT:
        lua_pushnil(lua);
        break;
    case FRAY_BOOL:
        lua_pushboolean(lua, value->boolean);
        break;
    case FRAY_INT:
        lua_pushinteger(lua, value->integer);
        break;
    case FRAY_FLOAT:
        lua_pushnumber(lua, value->number);
        break;
    case FRAY_STRING:
        lua_pushlstring(lua, value->text, value->count);
        break;
    case FRAY_ENUM:
        lua_pushstring(lua, type->members[value->integer].name);
        break;
    case FRAY_LIST:
        luaL_checkstack(lua, 3, NULL);
        lua_createtable(lua, (int)value->count, 0);
        for (uint32_t i = 0; i < value->count; i++) {
            convert_push(lua, type->element, &value->items[i]);
            lua_rawseti(lua, -2, i + 1);
        }
        break;
    case FRAY_RECORD:
        lua_createtable(lua, 0, (int)value->count);
        convert_fill(lua, type, value);
        break;
    }
}

const char *convert_describe(lua_State *lua, int index) {
    size_t size;
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return lua_pushliteral(lua, "nil");
    case LUA_TBOOLEAN:
    case LUA_TNUMBER:
        return luaL_tolstring(lua, index, NULL);
    case LUA_TSTRING: {
        const char *text = lua_tolstring(lua, index, &size);
        char start[SHOWN_STRING_SIZE + 1];
        snprintf(start, sizeof start, "%s", text);
        return lua_pushfstring(lua, "the string \"%s%s\"", start,
                               size > SHOWN_STRING_SIZE ? "..." : "");
    }
    default:
        return lua_pushfstring(lua, "a %s", luaL_typename(lua, index));
    }
}

struct reading {
    lua_State *lua;
    struct arena *arena;
    struct error *error;
    size_t values, bytes; // A table may be shared, or hold itself.
    int depth;
};

// After a failure, the stack is left as it was at the fault.
static bool read_value(struct reading *reading, const struct type *type,
                       const struct value_path *path, fray_value *value);

static bool afford(struct reading *reading, size_t values, size_t bytes,
                   const struct value_path *path) {
    reading->values += values;
    reading->bytes += bytes;
    return (reading->values <= MESSAGE_MAX_VALUES && reading->bytes <= MESSAGE_MAX_SIZE &&
            reading->depth <= MESSAGE_MAX_DEPTH) ||
           value_fail_too_large(path, reading->error);
}

static bool fail_key(const struct reading *reading, const struct type *type,
                     const struct value_path *path) {
    const char *key = convert_describe(reading->lua, -2);
    const char *hint = type->kind == FRAY_LIST ? "a list counts from 1, without gaps"
                                               : "fields are named, as in { x = 1 }";
    return value_fail_expected(
        path, type, lua_pushfstring(reading->lua, "a table with %s as a key (%s)", key, hint),
        reading->error);
}

// Boards are long lists of ints, and every call into Lua counts. This reads a list whose keys come
// in order and whose items are all ints, or returns false to have it read with care.
static bool read_plain_ints(lua_State *lua, fray_value *list) {
    int table = lua_gettop(lua);
    uint32_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, table + 1)) {
        lua_Integer integer = lua_tointegerx(lua, table + 2, NULL);
        if (count == list->count || lua_tointegerx(lua, table + 1, NULL) != count + 1 ||
            !lua_isinteger(lua, table + 2) || integer != (int32_t)integer) {
            lua_settop(lua, table);
            return false;
        }
        list->items[count++] = fray_int((int32_t)integer);
    }
    return count == list->count;
}

static bool read_list(struct reading *reading, const struct type *type,
                      const struct value_path *path, fray_value *list) {
    lua_State *lua = reading->lua;
    lua_Unsigned count = lua_rawlen(lua, -1);
    if (!afford(reading, count, 0, path)) {
        return false;
    }
    *list = value_container(FRAY_LIST, (uint32_t)count, reading->arena);
    if (type->element->kind == FRAY_INT && read_plain_ints(lua, list)) {
        return true;
    }
    uint32_t found = 0;
    for (lua_pushnil(lua); keys_step(lua, -2); lua_pop(lua, 1), found++) {
        lua_Unsigned place =
            lua_isinteger(lua, -2) ? (lua_Unsigned)lua_tointeger(lua, -2) - 1 : count;
        if (place >= count) {
            return fail_key(reading, type, path);
        }
        struct value_path step = {.parent = path, .index = (uint32_t)place};
        if (!read_value(reading, type->element, &step, &list->items[place])) {
            return false;
        }
    }
    for (uint32_t i = 0; found < count && i < count; i++) {
        if (list->items[i].kind == FRAY_ABSENT) {
            struct value_path step = {.parent = path, .index = i};
            return value_fail_expected(&step, type->element, "nil", reading->error);
        }
    }
    return true;
}

static bool read_record(struct reading *reading, const struct type *type,
                        const struct value_path *path, fray_value *record) {
    lua_State *lua = reading->lua;
    if (!afford(reading, type->member_count, 0, path)) {
        return false;
    }
    *record = value_container(FRAY_RECORD, type->member_count, reading->arena);
    for (lua_pushnil(lua); keys_step(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) {
            return fail_key(reading, type, path);
        }
        size_t size;
        struct value_path step = {.parent = path, .name = lua_tolstring(lua, -2, &size)};
        int place = type_find_member(type, step.name, size);
        if (place < 0) {
            return value_fail_member(path, type, step.name, reading->error);
        }
        if (!read_value(reading, type->members[place].type, &step, &record->items[place])) {
            return false;
        }
    }
    return true;
}

static bool read_table(struct reading *reading, const struct type *type,
                       const struct value_path *path, fray_value *value) {
    reading->depth++;
    bool read = (type->kind == FRAY_LIST ? read_list : read_record)(reading, type, path, value);
    reading->depth--;
    return read;
}

static bool read_string(struct reading *reading, const struct type *type,
                        const struct value_path *path, fray_value *value) {
    size_t size;
    const char *text = lua_tolstring(reading->lua, -1, &size);
    if (type->kind == FRAY_ENUM) {
        *value = fray_enum(type_find_member(type, text, size));
        return value->integer >= 0 || value_fail_member(path, type, text, reading->error);
    }
    if (!afford(reading, 0, size, path)) {
        return false;
    }
    *value = (fray_value){.kind = FRAY_STRING, .count = (uint32_t)size};
    value->text = arena_copy(reading->arena, text, size);
    return true;
}

static bool read_value(struct reading *reading, const struct type *type,
                       const struct value_path *path, fray_value *value) {
    lua_State *lua = reading->lua;
    int found = lua_type(lua, -1);
    if (found == LUA_TNUMBER && type->kind == FRAY_INT) {
        int whole;
        lua_Integer integer = lua_tointegerx(lua, -1, &whole);
        if (whole && integer >= INT32_MIN && integer <= INT32_MAX) {
            *value = fray_int((int32_t)integer);
            return true;
        }
    } else if (found == LUA_TNUMBER && type->kind == FRAY_FLOAT) {
        *value = fray_float(lua_tonumber(lua, -1));
        return true;
    } else if (found == LUA_TBOOLEAN && type->kind == FRAY_BOOL) {
        *value = fray_bool(lua_toboolean(lua, -1));
        return true;
    } else if (found == LUA_TSTRING && (type->kind == FRAY_STRING || type->kind == FRAY_ENUM)) {
        return read_string(reading, type, path, value);
    } else if (found == LUA_TTABLE && (type->kind == FRAY_LIST || type->kind == FRAY_RECORD)) {
        return read_table(reading, type, path, value);
    }
    return value_fail_expected(path, type, convert_describe(lua, -1), reading->error);
}

bool convert_read(lua_State *lua, const struct type *type, const struct value_path *path,
                  struct arena *arena, fray_value *value, struct error *error) {
    luaL_checkstack(lua, 2 * MESSAGE_MAX_DEPTH + LUA_MINSTACK, NULL);
    int top = lua_gettop(lua);
    bool read = read_value(&(struct reading){lua, arena, error, 0, 0, 0}, type, path, value);
    lua_settop(lua, top);
    return read;
}
