#include "script/landmarks.h"

#include "base/hash.h"
#include "script/keys.h"

// SLOT_LANDMARKS maps a landmark to its id, an id to its landmark, and the address of an upvalue to
// a function that has it. Under this key it has the landmarks in order, each followed by the name
// of the variable that it was found in.
static const char ORDER_KEY[] = "order";

struct survey {
    lua_State *lua;
    int map, order; // On the stack.
    lua_Integer count;
};

// Takes the value on top of the stack, which `step` leads to from the landmark `parent`.
static void meet(struct survey *survey, uint64_t parent, struct span step, const char *name,
                 bool fixed) {
    lua_State *lua = survey->lua;
    if ((lua_istable(lua, -1) || lua_isfunction(lua, -1)) && !landmark_id(lua, -1)) {
        uint64_t id = hash_more(parent, step.bytes, step.size) << 2 | 2;
        id |= fixed || lua_isfunction(lua, -1);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, survey->map, (lua_Integer)id);
        lua_pushvalue(lua, -1);
        lua_pushinteger(lua, (lua_Integer)id);
        lua_rawset(lua, survey->map);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, survey->order, ++survey->count);
        lua_pushstring(lua, name ? name : "");
        lua_rawseti(lua, survey->order, ++survey->count);
    }
    lua_pop(lua, 1);
}

// A step is a byte for its kind, then a key's bytes or a number.
static struct span step_of(lua_State *lua, uint8_t kind, const struct key *key) {
    struct buffer *bytes = &vm_of(lua)->bytes;
    bytes->size = 0;
    buffer_byte(bytes, kind);
    if (key->kind == KEY_STRING) {
        buffer_append(bytes, key->text, key->size);
    } else {
        buffer_fixed64(bytes, (uint64_t)key->integer);
    }
    return buffer_span(bytes);
}

enum {
    STEP_METATABLE = KEY_OBJECT + 1,
    STEP_UPVALUE
};

// Without a name, each value is called by its key.
static void visit_table(struct survey *survey, uint64_t id, const char *name, bool fixed) {
    lua_State *lua = survey->lua;
    int table = lua_gettop(lua);
    struct keys keys = keys_sort(lua, table, 0);
    for (size_t i = 0; i < keys.count; i++) {
        const struct key *key = &keys.sorted[i];
        key_push(lua, key);
        lua_rawget(lua, table);
        meet(survey, id, step_of(lua, (uint8_t)key->kind, key),
             name || key->kind != KEY_STRING ? name : key->text, fixed);
    }
    if (lua_getmetatable(lua, table)) {
        meet(survey, id, step_of(lua, STEP_METATABLE, &(struct key){0}), name, false);
    }
    lua_settop(lua, table);
}

static void visit_function(struct survey *survey, uint64_t id) {
    lua_State *lua = survey->lua;
    int function = lua_gettop(lua);
    for (int place = 1; lua_upvalueid(lua, function, place); place++) {
        lua_pushvalue(lua, function);
        lua_rawsetp(lua, survey->map, lua_upvalueid(lua, function, place));
        const char *name = lua_getupvalue(lua, function, place);
        meet(survey, id, step_of(lua, STEP_UPVALUE, &(struct key){.integer = place}), name, false);
    }
}

void landmarks_survey(lua_State *lua) {
    int top = lua_gettop(lua);
    struct survey survey = {.lua = lua, .map = top + 1, .order = top + 2};
    vm_push_slot(lua, SLOT_LANDMARKS);
    luaL_getsubtable(lua, survey.map, ORDER_KEY);
    survey.count = (lua_Integer)lua_rawlen(lua, survey.order);
    lua_Integer first = survey.count + 1;
    vm_push_slot(lua, SLOT_LIBRARIES);
    visit_table(&survey, 1, NULL, true);
    vm_push_slot(lua, SLOT_NEW_MODULES);
    visit_table(&survey, 2, NULL, false);
    lua_newtable(lua);
    vm_pop_to_slot(lua, SLOT_NEW_MODULES);
    for (lua_Integer next = first; next < survey.count; next += 2) {
        vm_check(lua);
        lua_settop(lua, survey.order);
        lua_rawgeti(lua, survey.order, next + 1);
        const char *name = lua_tostring(lua, -1);
        int type = lua_rawgeti(lua, survey.order, next);
        uint64_t id = landmark_id(lua, -1);
        if (type == LUA_TTABLE) {
            visit_table(&survey, id, landmark_is_fixed(id) ? NULL : name, false);
        } else if (!lua_iscfunction(lua, -1)) {
            visit_function(&survey, id);
        }
    }
    lua_settop(lua, top);
}

uint64_t landmark_id(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    vm_push_slot(lua, SLOT_LANDMARKS);
    lua_pushvalue(lua, index);
    lua_rawget(lua, -2);
    uint64_t id = (uint64_t)lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    return id;
}

int landmark_push(lua_State *lua, uint64_t id) {
    vm_push_slot(lua, SLOT_LANDMARKS);
    int type = lua_rawgeti(lua, -1, (lua_Integer)id);
    lua_remove(lua, -2);
    return type;
}

uint64_t landmark_find_upvalue(lua_State *lua, void *upvalue, int *place) {
    uint64_t id = 0;
    vm_push_slot(lua, SLOT_LANDMARKS);
    if (lua_rawgetp(lua, -1, upvalue) != LUA_TNIL) {
        id = landmark_id(lua, -1);
        for (*place = 1; lua_upvalueid(lua, -1, *place) != upvalue;) {
            ++*place;
        }
    }
    lua_pop(lua, 2);
    return id;
}

static uint64_t digest_value(lua_State *lua, int index) {
    struct key key = key_at(lua, index);
    uint64_t salt = (uint64_t)lua_type(lua, index) << 8 | key.kind;
    if (key.kind == KEY_STRING) {
        return hash_more(salt, key.text, key.size);
    }
    if (key.kind == KEY_OBJECT) {
        key.integer = (lua_Integer)landmark_id(lua, index);
    }
    return hash_more(salt, &key.integer, sizeof key.integer);
}

static void add_digest(lua_State *lua, const char *name, uint64_t digest) {
    struct landmark_digest entry = {name, digest};
    buffer_append(&vm_of(lua)->bytes, &entry, sizeof entry);
}

// A sum does not depend on Lua's order of keys.
static uint64_t digest_table(lua_State *lua) {
    uint64_t sum = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        sum += digest_value(lua, -2) * (digest_value(lua, -1) | 1);
    }
    return sum;
}

void landmarks_digest(lua_State *lua) {
    vm_of(lua)->bytes.size = 0;
    vm_push_slot(lua, SLOT_LANDMARKS);
    lua_getfield(lua, -1, ORDER_KEY);
    int order = lua_gettop(lua);
    for (lua_Integer next = 1; lua_rawgeti(lua, order, next) != LUA_TNIL; next += 2) {
        if (lua_istable(lua, -1)) {
            uint64_t digest = digest_table(lua);
            lua_rawgeti(lua, order, next + 1);
            add_digest(lua, lua_tostring(lua, -1), digest);
        } else if (!lua_iscfunction(lua, -1)) {
            for (int place = 1; lua_upvalueid(lua, order + 1, place); place++) {
                const char *name = lua_getupvalue(lua, order + 1, place);
                add_digest(lua, name, digest_value(lua, -1));
                lua_pop(lua, 1);
            }
        }
        lua_settop(lua, order);
    }
}
