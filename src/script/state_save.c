#include "script/state.h"

#include "script/keys.h"
#include "script/landmarks.h"
#include "script/prototypes.h"

enum {
    UPVALUE_PLACES = 256,
    SHOWN_PATH_STEPS = 12
};

struct saving {
    lua_State *lua;
    struct buffer *out;
    const char *name;
    int objects; // On the stack: a number to its object.
    // Also on the stack: an object to its number, and an upvalue's address to the number of its
    // first owner and its place there.
    int numbers;
    lua_Integer count;
    lua_Integer first;   // The root that is being written.
    lua_Integer current; // The object whose content is being written.
};

// Pushes the step from the object `holder` to the value at `wanted`, if it holds that.
static bool push_step(const struct saving *saving, lua_Integer holder, int wanted) {
    lua_State *lua = saving->lua;
    int top = lua_gettop(lua);
    const char *step = NULL;
    if (lua_rawgeti(lua, saving->objects, holder) == LUA_TFUNCTION) {
        for (int place = 1; !step && lua_upvalueid(lua, top + 1, place); place++) {
            const char *name = lua_getupvalue(lua, top + 1, place);
            step = lua_rawequal(lua, -1, wanted) ? lua_pushfstring(lua, " (its local %s)", name)
                                                 : NULL;
            lua_pop(lua, !step);
        }
    } else {
        for (lua_pushnil(lua); !step && lua_next(lua, top + 1); lua_pop(lua, !step)) {
            if (lua_rawequal(lua, -1, wanted) && key_at(lua, -2).kind != KEY_OBJECT) {
                bool named = lua_type(lua, -2) == LUA_TSTRING;
                step = lua_pushfstring(lua, named ? ".%s" : "[%s]", luaL_tolstring(lua, -2, NULL));
            }
        }
    }
    lua_copy(lua, -1, top + 1);
    lua_settop(lua, top + (step != NULL));
    return step;
}

// Nothing remembers the way to the value on top of the stack, so it is searched for, backwards.
_Noreturn static void refuse(const struct saving *saving, const char *problem) {
    lua_State *lua = saving->lua;
    int wanted = lua_gettop(lua);
    lua_pushliteral(lua, "");
    int steps = 0;
    for (lua_Integer holder = saving->current; holder >= saving->first; holder--) {
        if (push_step(saving, holder, wanted)) {
            lua_insert(lua, -2);
            lua_concat(lua, 2);
            lua_rawgeti(lua, saving->objects, holder);
            lua_replace(lua, wanted);
            if (++steps == SHOWN_PATH_STEPS) {
                break;
            }
        }
    }
    vm_fail(lua, "%s%s%s cannot be saved or hashed: %s", saving->name,
            steps == SHOWN_PATH_STEPS ? ".." : "", lua_tostring(lua, -1), problem);
}

static void write_new_object(struct saving *saving) {
    lua_State *lua = saving->lua;
    uint64_t id = landmark_id(lua, -1);
    if (id) {
        buffer_byte(saving->out, STATE_LANDMARK);
        buffer_fixed64(saving->out, id);
    } else if (lua_istable(lua, -1)) {
        buffer_byte(saving->out, STATE_TABLE);
    } else {
        uint64_t code =
            lua_isfunction(lua, -1) && !lua_iscfunction(lua, -1) ? prototype_id(lua) : 0;
        if (!code) {
            refuse(saving, "it is an iterator of the library; keep its results instead");
        }
        buffer_byte(saving->out, STATE_CLOSURE);
        buffer_fixed64(saving->out, code);
    }
    if (!landmark_is_fixed(id)) {
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, saving->objects, ++saving->count);
        lua_pushvalue(lua, -1);
        lua_pushinteger(lua, saving->count);
        lua_rawset(lua, saving->numbers);
    }
}

static void write_object(struct saving *saving) {
    lua_State *lua = saving->lua;
    lua_pushvalue(lua, -1);
    lua_rawget(lua, saving->numbers);
    lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (number > 0) {
        buffer_byte(saving->out, STATE_OBJECT);
        buffer_varint(saving->out, (uint64_t)number);
    } else {
        write_new_object(saving);
    }
}

// Writes the value on top of the stack, and pops it.
static void write_value(struct saving *saving) {
    lua_State *lua = saving->lua;
    struct buffer *out = saving->out;
    int type = lua_type(lua, -1);
    if (type == LUA_TNUMBER && lua_isinteger(lua, -1)) {
        buffer_byte(out, STATE_INTEGER);
        buffer_signed(out, lua_tointeger(lua, -1));
    } else if (type == LUA_TNUMBER) {
        buffer_byte(out, STATE_FLOAT);
        buffer_double(out, lua_tonumber(lua, -1));
    } else if (type == LUA_TSTRING) {
        struct key text = key_at(lua, -1);
        buffer_byte(out, STATE_STRING);
        buffer_sized(out, text.text, text.size);
    } else if (type == LUA_TBOOLEAN) {
        buffer_byte(out, lua_toboolean(lua, -1) ? STATE_TRUE : STATE_FALSE);
    } else if (type == LUA_TNIL) {
        buffer_byte(out, STATE_NIL);
    } else {
        write_object(saving);
    }
    lua_pop(lua, 1);
    int most = vm_of(lua)->addon ? STATE_MAX_SCRIPT_SIZE : STATE_MAX_SIZE;
    if (out->size > (size_t)most) {
        vm_fail(lua, "%s is larger than the limit of %d MiB when saved", saving->name, most >> 20);
    }
}

static void write_table(struct saving *saving, int table) {
    lua_State *lua = saving->lua;
    lua_Integer sequence = keys_count_sequence(lua, table);
    struct keys keys = keys_sort(lua, table, sequence);
    lua_Integer entity_count = keys.unordered ? keys_push_entities(lua, table) : 0;
    if (entity_count < 0) {
        lua_pushvalue(lua, table);
        refuse(saving,
               "it has a table or a function as a key; use numbers, strings or entities as keys");
    }
    buffer_varint(saving->out, (uint64_t)sequence);
    for (lua_Integer i = 1; i <= sequence; i++) {
        lua_rawgeti(lua, table, i);
        write_value(saving);
    }
    buffer_varint(saving->out, keys.count + (size_t)entity_count);
    for (size_t i = 0; i < keys.count + (size_t)entity_count; i++) {
        keys_push_at(lua, &keys, i);
        lua_pushvalue(lua, -1);
        write_value(saving);
        lua_rawget(lua, table);
        write_value(saving);
    }
    if (!lua_getmetatable(lua, table)) {
        lua_pushnil(lua);
    }
    write_value(saving);
}

static void write_upvalue(struct saving *saving, int function, int place) {
    lua_State *lua = saving->lua;
    void *address = lua_upvalueid(lua, function, place);
    int owner_place = 0;
    uint64_t landmark = landmark_find_upvalue(lua, address, &owner_place);
    lua_rawgetp(lua, saving->numbers, address);
    uint64_t owner = (uint64_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (landmark) {
        buffer_byte(saving->out, STATE_LANDMARK_UPVALUE);
        buffer_fixed64(saving->out, landmark);
        buffer_byte(saving->out, (uint8_t)owner_place);
    } else if (owner) {
        buffer_byte(saving->out, STATE_OBJECT_UPVALUE);
        buffer_varint(saving->out, owner / UPVALUE_PLACES);
        buffer_byte(saving->out, (uint8_t)(owner % UPVALUE_PLACES));
    } else {
        lua_pushinteger(lua, saving->current * UPVALUE_PLACES + place);
        lua_rawsetp(lua, saving->numbers, address);
        lua_getupvalue(lua, function, place);
        write_value(saving);
    }
}

// Writes the value on top of the stack, then the content of each object that is new, and pops it.
static void write_root(struct saving *saving) {
    lua_State *lua = saving->lua;
    saving->first = saving->count + 1;
    write_value(saving);
    for (saving->current = saving->first; saving->current <= saving->count; saving->current++) {
        vm_check(lua);
        int object = saving->numbers + 1;
        if (lua_rawgeti(lua, saving->objects, saving->current) == LUA_TTABLE) {
            write_table(saving, object);
        } else {
            for (int place = 1; lua_upvalueid(lua, object, place); place++) {
                write_upvalue(saving, object, place);
            }
        }
        lua_settop(lua, saving->numbers);
    }
}

static void save(lua_State *lua, const char *name, bool with_kept) {
    int root = lua_gettop(lua);
    struct saving saving = {lua, &vm_of(lua)->bytes, name, root + 1, .numbers = root + 2};
    saving.out->size = 0;
    lua_createtable(lua, 8, 0);
    lua_createtable(lua, 0, 8);
    lua_pushvalue(lua, root);
    write_root(&saving);
    if (with_kept && lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_KEPT) != LUA_TNIL) {
        saving.name = "fray";
        write_root(&saving);
    }
    lua_settop(lua, root);
}

void state_save(lua_State *lua, const char *name) {
    save(lua, name, true);
}

void state_save_alone(lua_State *lua, const char *name) {
    save(lua, name, false);
}
