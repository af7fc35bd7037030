#include "script/parcel.h"

#include <math.h>

#include "base/text.h"
#include "script/api_entity.h"
#include "script/api_vector.h"
#include "script/keys.h"

enum datum_kind {
    DATUM_NIL,
    DATUM_PLAIN, // A number, a string or a boolean.
    DATUM_ENTITY,
    DATUM_VECTOR,
    DATUM_TABLE,
};

struct datum {
    enum datum_kind kind;
    union {
        struct key plain;
        fray_handle entity;
        fray_vector vector;
        struct {
            struct datum *entries; // Each key, then its value.
            size_t count;
        };
    };
};

struct packing {
    lua_State *lua;
    struct arena *arena;
    struct error *flaw;
    size_t values, text;
    int depth;
};

// Each packer takes the value on top of the stack, and leaves it there. What cannot cross is nil.
static struct datum pack(struct packing *packing, const struct value_path *path);

static struct datum refuse(const struct packing *packing, const struct value_path *path,
                           const char *problem) {
    if (packing->flaw->code == ERROR_NONE) {
        value_fail(path, packing->flaw, "%s", problem);
    }
    return (struct datum){0};
}

static struct datum refuse_size(const struct packing *packing, const struct value_path *path) {
    struct error problem;
    error_set(&problem, ERROR_VALUE,
              "it may have %d values, %d KiB of text and %d levels; does a table hold itself?",
              PARCEL_MAX_VALUES, PARCEL_MAX_TEXT >> 10, PARCEL_MAX_DEPTH);
    return refuse(packing, path, problem.message);
}

static struct datum pack_plain(struct packing *packing, const struct value_path *path) {
    struct key plain = key_at(packing->lua, -1);
    if (lua_type(packing->lua, -1) == LUA_TNUMBER && !lua_isinteger(packing->lua, -1)) {
        plain = (struct key){.kind = KEY_FLOAT, .number = lua_tonumber(packing->lua, -1)};
    } else if (plain.kind == KEY_STRING) {
        packing->text += plain.size;
        if (packing->text > PARCEL_MAX_TEXT) {
            return refuse_size(packing, path);
        }
        plain.text = arena_copy(packing->arena, plain.text, plain.size);
    }
    return (struct datum){DATUM_PLAIN, .plain = plain};
}

// With the table at this index, and one of its keys on top of the stack, which it pops.
static void pack_entry(struct packing *packing, const struct value_path *path, int table,
                       struct datum entry[2]) {
    entry[0] = pack(packing, path);
    struct value_path step = {path, .name = "?"};
    if (entry[0].kind == DATUM_PLAIN && entry[0].plain.kind == KEY_STRING) {
        step.name = entry[0].plain.text;
    } else if (entry[0].kind == DATUM_PLAIN && entry[0].plain.kind == KEY_INTEGER) {
        step = (struct value_path){path, .index = (uint32_t)entry[0].plain.integer};
    }
    lua_rawget(packing->lua, table);
    entry[1] = pack(packing, &step);
    lua_pop(packing->lua, 1);
}

static struct datum pack_table(struct packing *packing, const struct value_path *path) {
    lua_State *lua = packing->lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int table = lua_gettop(lua);
    size_t count = 0;
    for (lua_pushnil(lua); packing->values <= PARCEL_MAX_VALUES && lua_next(lua, table); count++) {
        packing->values++;
        lua_pop(lua, 1);
    }
    lua_settop(lua, table);
    if (packing->values > PARCEL_MAX_VALUES || packing->depth == PARCEL_MAX_DEPTH) {
        return refuse_size(packing, path);
    }
    struct keys keys = keys_sort(lua, table, 0);
    lua_Integer entity_count = keys.unordered ? keys_push_entities(lua, table) : 0;
    if (entity_count < 0) {
        lua_settop(lua, table);
        return refuse(packing, path, "it has a table or a function as a key");
    }
    struct datum *entries = ARENA_ARRAY(packing->arena, struct datum, 2 * count);
    packing->depth++;
    for (size_t i = 0; i < count; i++) {
        keys_push_at(lua, &keys, i);
        pack_entry(packing, path, table, &entries[2 * i]);
    }
    packing->depth--;
    lua_settop(lua, table);
    return (struct datum){DATUM_TABLE, .entries = entries, .count = count};
}

static struct datum pack(struct packing *packing, const struct value_path *path) {
    lua_State *lua = packing->lua;
    struct datum datum = {DATUM_ENTITY, .entity = api_entity_handle(lua, -1)};
    if (lua_isnil(lua, -1)) {
        return (struct datum){0};
    }
    if (lua_type(lua, -1) != LUA_TTABLE) {
        return lua_isfunction(lua, -1) ? refuse(packing, path, "it is a function")
                                       : pack_plain(packing, path);
    }
    if (datum.entity.generation) {
        return datum;
    }
    if (api_vector_read(lua, -1, &datum.vector)) {
        datum.kind = DATUM_VECTOR;
        return datum;
    }
    if (lua_getmetatable(lua, -1)) {
        lua_pop(lua, 1);
        return refuse(packing, path, "it has a metatable");
    }
    return pack_table(packing, path);
}

static bool is_text(const struct datum *datum) {
    const struct key *plain = &datum->plain;
    return datum->kind == DATUM_PLAIN && plain->kind == KEY_STRING &&
           strlen(plain->text) == plain->size && text_is_utf8(plain->text, plain->size);
}

// Absent if it is no valid value.
static fray_value as_value(const struct datum *datum, struct arena *arena) {
    const struct key *plain = &datum->plain;
    if (datum->kind == DATUM_VECTOR && isfinite(fray_length(datum->vector))) {
        fray_value list = value_container(FRAY_LIST, 3, arena);
        list.items[0] = fray_float(datum->vector.x);
        list.items[1] = fray_float(datum->vector.y);
        list.items[2] = fray_float(datum->vector.z);
        return list;
    }
    if (datum->kind != DATUM_PLAIN || plain->kind == KEY_STRING) {
        return is_text(datum) ? fray_string(plain->text) : (fray_value){0};
    }
    if (plain->kind == KEY_FLOAT) {
        return isfinite(plain->number) ? fray_float(plain->number) : (fray_value){0};
    }
    return plain->kind == KEY_BOOLEAN ? fray_bool(plain->integer != 0)
                                      : value_of_number((double)plain->integer);
}

// Data that is no table counts as one with the single key "value".
static void describe(fray_context *fray, const struct datum *data, fray_event *event) {
    const struct datum lone[] = {{DATUM_PLAIN, .plain = {KEY_STRING, 5, .text = "value"}}, *data};
    const struct datum *entry = data->kind == DATUM_TABLE ? data->entries : lone;
    size_t count = data->kind == DATUM_TABLE ? data->count : 1;
    fray_detail *next = ARENA_ARRAY(&fray->scratch, fray_detail, count + 1);
    event->details = next;
    for (; count > 0; count--, entry += 2) {
        fray_value value = as_value(&entry[1], &fray->scratch);
        const char *name = is_text(&entry[0]) ? entry[0].plain.text : NULL;
        if (name && value.kind != FRAY_ABSENT) {
            *next++ = (fray_detail){name, value};
        } else if (name && entry[1].kind == DATUM_ENTITY &&
                   (entry == lone || strcmp(name, "entity") == 0) &&
                   fray_entity_exists(fray, entry[1].entity)) {
            event->entity = entry[1].entity;
        }
    }
}

void parcel_pack(lua_State *lua, struct parcel *parcel) {
    fray_context *fray = vm_of(lua)->fray;
    struct datum *data = ARENA_ARRAY(&fray->scratch, struct datum, 1);
    *data = pack(&(struct packing){lua, &fray->scratch, .flaw = &parcel->flaw},
                 &(struct value_path){.name = "data"});
    parcel->data = data;
    describe(fray, data, &parcel->event);
}

// An entity that has been removed is nil, and as a key takes its entry with it.
static void push_datum(lua_State *lua, const struct datum *datum) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (datum->kind == DATUM_NIL) {
        lua_pushnil(lua);
    } else if (datum->kind == DATUM_PLAIN) {
        key_push(lua, &datum->plain);
    } else if (datum->kind == DATUM_ENTITY) {
        api_entity_push(lua, datum->entity);
    } else if (datum->kind == DATUM_VECTOR) {
        api_vector_push(lua, datum->vector);
    } else {
        lua_newtable(lua);
        for (size_t i = 0; i < datum->count; i++) {
            push_datum(lua, &datum->entries[2 * i]);
            if (lua_isnil(lua, -1)) {
                lua_pop(lua, 1);
            } else {
                push_datum(lua, &datum->entries[2 * i + 1]);
                lua_rawset(lua, -3);
            }
        }
    }
}

void parcel_push(lua_State *lua, const struct parcel *parcel) {
    push_datum(lua, parcel->data);
}
