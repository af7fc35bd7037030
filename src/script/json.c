#include "script/json.h"

#include <jansson.h>
#include <math.h>

#include "base/json.h"
#include "base/json_fault.h"
#include "base/memory.h"
#include "schema/value.h"
#include "script/keys.h"
#include "script/library.h"

enum {
    MAX_JSON_SIZE = 4 << 20,
    MAX_ADDON_JSON_SIZE = 1 << 20, // Parsing takes up to 50 times that, outside the VM's heap.
    MAX_WRITTEN_DEPTH = 64
};

// Each is an empty table of the engine's own, and so keeps its identity through a save.
static const struct constant {
    const char *name, *json;
} CONSTANTS[] = {{"JSON_NULL", "null"}, {"JSON_EMPTY_OBJECT", "{}"}};

void json_add_constants(lua_State *lua) {
    for (size_t i = 0; i < COUNT_OF(CONSTANTS); i++) {
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        library_register(lua, CONSTANTS[i].name);
        lua_setfield(lua, -2, CONSTANTS[i].name);
    }
}

static void push_json(lua_State *lua, json_t *json) {
    luaL_checkstack(lua, 3, NULL);
    vm_check(lua);
    if (json_is_object(json)) {
        lua_newtable(lua);
        for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
            push_json(lua, json_object_iter_value(at));
            lua_setfield(lua, -2, json_object_iter_key(at));
        }
    } else if (json_is_array(json)) {
        lua_newtable(lua);
        for (size_t i = 0; i < json_array_size(json); i++) {
            push_json(lua, json_array_get(json, i));
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (json_is_string(json)) {
        lua_pushlstring(lua, json_string_value(json), json_string_length(json));
    } else if (json_is_integer(json)) {
        lua_pushinteger(lua, json_integer_value(json));
    } else if (json_is_real(json)) {
        lua_pushnumber(lua, json_real_value(json));
    } else if (json_is_boolean(json)) {
        lua_pushboolean(lua, json_is_true(json));
    } else {
        lua_pushnil(lua);
    }
}

int json_parse_for_lua(lua_State *lua) {
    struct vm *vm = vm_of(lua);
    size_t size;
    const char *text = luaL_checklstring(lua, 1, &size);
    int most = vm->addon ? MAX_ADDON_JSON_SIZE : MAX_JSON_SIZE;
    if (size > (size_t)most) {
        luaL_argerror(lua, 1, lua_pushfstring(lua, "more than %d MiB of JSON", most >> 20));
    }
    json_error_t cause;
    vm->allocating = true;
    json_decref(vm->json);
    vm->json = json_loadb(text, size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &cause);
    vm->allocating = false;
    if (!vm->json) {
        vm_fail(lua, "not JSON: %s (at character %d)", json_fault_text(&cause), cause.position);
    }
    push_json(lua, vm->json);
    vm->allocating = true;
    json_decref(vm->json);
    vm->json = NULL;
    vm->allocating = false;
    return 1;
}

// Every writer below takes the value on top of the stack, and leaves it there.
struct writing {
    lua_State *lua;
    struct buffer *out;
    const char *function;
    int depth;
};

static void write_value(struct writing *writing, const struct value_path *path);

_Noreturn static void refuse(const struct writing *writing, const struct value_path *path,
                             const char *problem) {
    struct error error;
    value_fail(path, &error, "%s", problem);
    error_prefix(&error, "%s: ", writing->function);
    vm_raise(writing->lua, &error);
}

static const char *spell_empty_table(lua_State *lua) {
    const char *json = "[]";
    vm_push_slot(lua, SLOT_LIBRARIES);
    for (size_t i = 0; i < COUNT_OF(CONSTANTS); i++) {
        lua_getfield(lua, -1, CONSTANTS[i].name);
        json = lua_rawequal(lua, -1, -3) ? CONSTANTS[i].json : json;
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return json;
}

static void write_list(struct writing *writing, const struct value_path *path, int table,
                       lua_Integer count) {
    buffer_byte(writing->out, '[');
    for (lua_Integer i = 0; i < count; i++) {
        json_write_comma(writing->out);
        lua_rawgeti(writing->lua, table, i + 1);
        write_value(writing, &(struct value_path){.parent = path, .index = (uint32_t)i});
        lua_pop(writing->lua, 1);
    }
    buffer_byte(writing->out, ']');
}

static void write_object(struct writing *writing, const struct value_path *path, int table,
                         struct keys keys) {
    buffer_byte(writing->out, '{');
    for (const struct key *key = keys.sorted; key < keys.sorted + keys.count; key++) {
        json_write_comma(writing->out);
        json_write_string(writing->out, key->text, key->size);
        buffer_byte(writing->out, ':');
        key_push(writing->lua, key);
        lua_rawget(writing->lua, table);
        write_value(writing, &(struct value_path){.parent = path, .name = key->text});
        lua_pop(writing->lua, 1);
    }
    buffer_byte(writing->out, '}');
}

// Keys of one kind lie together.
static bool are_all_strings(struct keys keys) {
    return keys.sorted[0].kind == KEY_STRING && keys.sorted[keys.count - 1].kind == KEY_STRING;
}

static void write_table(struct writing *writing, const struct value_path *path) {
    lua_State *lua = writing->lua;
    if (++writing->depth > MAX_WRITTEN_DEPTH) {
        vm_fail(lua, "%s: tables are more than %d deep; does one hold itself?", writing->function,
                MAX_WRITTEN_DEPTH);
    }
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int table = lua_gettop(lua);
    lua_Integer count = keys_count_sequence(lua, table);
    struct keys others = keys_sort(lua, table, count);
    if (others.unordered || (others.count > 0 && (count > 0 || !are_all_strings(others)))) {
        refuse(writing, path, "expected a list without gaps, or a table with only strings as keys");
    }
    if (others.count > 0) {
        write_object(writing, path, table, others);
    } else if (count > 0) {
        write_list(writing, path, table, count);
    } else {
        lua_settop(lua, table);
        buffer_text(writing->out, spell_empty_table(lua));
    }
    lua_settop(lua, table);
    writing->depth--;
}

static void write_value(struct writing *writing, const struct value_path *path) {
    lua_State *lua = writing->lua;
    int type = lua_type(lua, -1);
    vm_check(lua);
    if (lua_isinteger(lua, -1)) {
        json_write_integer(writing->out, lua_tointeger(lua, -1));
    } else if (type == LUA_TNUMBER && isfinite(lua_tonumber(lua, -1))) {
        json_write_number(writing->out, lua_tonumber(lua, -1));
    } else if (type == LUA_TSTRING) {
        size_t size;
        const char *text = lua_tolstring(lua, -1, &size);
        json_write_string(writing->out, text, size <= MAX_JSON_SIZE ? size : MAX_JSON_SIZE);
    } else if (type == LUA_TBOOLEAN) {
        buffer_text(writing->out, lua_toboolean(lua, -1) ? "true" : "false");
    } else if (type == LUA_TNIL) {
        buffer_text(writing->out, "null");
    } else if (type == LUA_TTABLE) {
        write_table(writing, path);
    } else {
        refuse(writing, path,
               type == LUA_TNUMBER ? "expected a finite number" : "JSON cannot hold a function");
    }
    if (writing->out->size > MAX_JSON_SIZE) {
        vm_fail(lua, "%s: more than %d MiB of JSON", writing->function, MAX_JSON_SIZE >> 20);
    }
}

const char *json_write_value(lua_State *lua, const char *function, const char *name) {
    struct buffer *out = &vm_of(lua)->bytes;
    out->size = 0;
    write_value(&(struct writing){lua, out, function, 0},
                &(struct value_path){.name = name, .index = 1});
    return buffer_string(out);
}

int json_write_for_lua(lua_State *lua) {
    luaL_checkany(lua, 1);
    lua_settop(lua, 1);
    lua_pushstring(lua, json_write_value(lua, "fray.to_json", "value"));
    return 1;
}
