#include "script/state.h"

#include "base/reader.h"
#include "script/landmarks.h"
#include "script/modules.h"
#include "script/prototypes.h"

struct loading {
    lua_State *lua;
    struct reader reader;
    int objects; // On the stack: a number to its object.
    lua_Integer count;
};

static void require(const struct loading *loading, bool condition) {
    if (!condition || loading->reader.failed) {
        vm_fail(loading->lua, "the saved state is damaged, or is not from these Lua sources");
    }
}

static void number_object(struct loading *loading) {
    lua_pushvalue(loading->lua, -1);
    lua_rawseti(loading->lua, loading->objects, ++loading->count);
}

static void push_numbered(struct loading *loading) {
    lua_Integer number = reader_bounded(&loading->reader, (uint32_t)loading->count);
    require(loading, lua_rawgeti(loading->lua, loading->objects, number) != LUA_TNIL);
}

static uint64_t push_landmark(struct loading *loading) {
    uint64_t id = reader_fixed64(&loading->reader);
    if (landmark_push(loading->lua, id) == LUA_TNIL) { // Its file was required during the match.
        lua_pop(loading->lua, 1);
        modules_run_known(loading->lua);
        require(loading, landmark_push(loading->lua, id) != LUA_TNIL);
    }
    return id;
}

static void push_tagged(struct loading *loading, uint8_t tag) {
    lua_State *lua = loading->lua;
    struct reader *reader = &loading->reader;
    switch (tag) {
    case STATE_NIL:
        lua_pushnil(lua);
        break;
    case STATE_FALSE:
    case STATE_TRUE:
        lua_pushboolean(lua, tag == STATE_TRUE);
        break;
    case STATE_INTEGER:
        lua_pushinteger(lua, reader_signed(reader));
        break;
    case STATE_FLOAT:
        lua_pushnumber(lua, reader_double(reader));
        break;
    case STATE_STRING: {
        struct span text = reader_sized(reader);
        lua_pushlstring(lua, (const char *)text.bytes, text.size);
        break;
    }
    case STATE_OBJECT:
        push_numbered(loading);
        break;
    case STATE_TABLE:
        lua_newtable(lua);
        number_object(loading);
        break;
    case STATE_CLOSURE:
        require(loading, prototype_instantiate(lua, reader_fixed64(reader)));
        number_object(loading);
        break;
    default:
        require(loading, tag == STATE_LANDMARK);
        if (!landmark_is_fixed(push_landmark(loading))) {
            number_object(loading);
        }
    }
    require(loading, true);
}

static void push_value(struct loading *loading) {
    push_tagged(loading, reader_byte(&loading->reader));
}

// A landmark comes with the content that it had when the game was loaded.
static void clear_table(lua_State *lua, int table) {
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_copy(lua, -2, -1);
        lua_pushnil(lua);
        lua_rawset(lua, table);
    }
}

// A `__gc` that was put in it after setmetatable never had an effect, and is hidden for a moment so
// that it gains none now.
void state_attach_metatable(lua_State *lua, int table) {
    int metatable = lua_gettop(lua);
    lua_pushliteral(lua, "__gc");
    lua_pushvalue(lua, -1);
    bool hiding = lua_istable(lua, metatable) && lua_rawget(lua, metatable) != LUA_TNIL;
    if (hiding) {
        lua_pushvalue(lua, -2);
        lua_pushnil(lua);
        lua_rawset(lua, metatable);
    }
    lua_pushvalue(lua, metatable);
    lua_setmetatable(lua, table);
    if (hiding) {
        lua_rawset(lua, metatable);
    }
}

static void read_table(struct loading *loading, int table) {
    lua_State *lua = loading->lua;
    clear_table(lua, table);
    uint32_t sequence = reader_count(&loading->reader);
    for (uint32_t i = 0; i < sequence; i++) {
        push_value(loading);
        lua_rawseti(lua, table, i + 1);
    }
    for (uint32_t count = reader_count(&loading->reader); count > 0; count--) {
        push_value(loading);
        push_value(loading);
        lua_rawset(lua, table);
    }
    push_value(loading);
    require(loading, lua_isnil(lua, -1) || lua_istable(lua, -1));
    state_attach_metatable(lua, table);
}

static void read_upvalue(struct loading *loading, int function, int place) {
    lua_State *lua = loading->lua;
    uint8_t tag = reader_byte(&loading->reader);
    if (tag == STATE_OBJECT_UPVALUE) {
        push_numbered(loading);
    } else if (tag == STATE_LANDMARK_UPVALUE) {
        push_landmark(loading);
    } else {
        push_tagged(loading, tag);
        lua_setupvalue(lua, function, place);
        return;
    }
    int owner_place = reader_byte(&loading->reader);
    require(loading, lua_isfunction(lua, -1) && !lua_iscfunction(lua, -1) &&
                         lua_upvalueid(lua, -1, owner_place));
    lua_upvaluejoin(lua, function, place, -1, owner_place);
    lua_pop(lua, 1);
}

// Pushes a table, and reads the content of each object that it is the first to reach.
static void push_root(struct loading *loading) {
    lua_State *lua = loading->lua;
    lua_Integer first = loading->count + 1;
    push_value(loading);
    require(loading, lua_istable(lua, -1));
    int object = lua_gettop(lua) + 1;
    for (lua_Integer number = first; number <= loading->count; number++) {
        vm_check(lua);
        if (lua_rawgeti(lua, loading->objects, number) == LUA_TTABLE) {
            read_table(loading, object);
        } else {
            for (int place = 1; lua_upvalueid(lua, object, place); place++) {
                read_upvalue(loading, object, place);
            }
        }
        lua_settop(lua, object - 1);
    }
}

void state_load(lua_State *lua, struct span saved) {
    lua_newtable(lua);
    struct loading loading = {lua, reader_of(saved), lua_gettop(lua), 0};
    push_root(&loading);
    if (loading.reader.left > 0) {
        push_root(&loading);
        vm_pop_to_slot(lua, SLOT_KEPT);
        lua_pushnil(lua);
        vm_pop_to_slot(lua, SLOT_TABLES);
    }
    require(&loading, reader_finished(&loading.reader));
    lua_remove(lua, loading.objects);
}
