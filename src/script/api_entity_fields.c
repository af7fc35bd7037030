// An entity's metatable: reading and writing what its table does not hold.
#include "script/api_entity.h"

#include "match/addons/addon.h"
#include "match/addons/aftermath.h"
#include "match/addons/shares.h"
#include "match/entity_traits.h"
#include "script/addon/slips.h"
#include "script/addon/traits.h"
#include "script/api_vector.h"
#include "script/arguments.h"
#include "script/convert.h"
#include "script/library.h"

// What a name means: from 1, a field; one of enum entity_key; nothing; or below that, a method. To
// a script it may also mean a trait.
enum {
    MEANS_FIRST_TRAIT = ENTITY_MAX_FIELDS + 1,
    MEANS_NOTHING = KEY_USE - 1,
    MEANS_FIRST_METHOD = KEY_USE - 2,
};

static lua_Integer find_meaning(lua_State *lua, const struct entity_rules *rules,
                                const char *name) {
    const struct entity_field *fields = rules->fields;
    const struct entity_field *field = field_find(fields, name);
    if (field) {
        return field - fields + 1;
    }
    if (vm_of(lua)->addon && traits_find(rules, name) >= 0) {
        return MEANS_FIRST_TRAIT + traits_find(rules, name);
    }
    for (lua_Integer i = 0; i <= (vm_of(lua)->addon ? -KEY_USE : -KEY_ARRIVED); i++) {
        if (strcmp(name, ENTITY_KEY_NAMES[i]) == 0) {
            return -i;
        }
    }
    for (lua_Integer i = 0; ENTITY_METHODS[i].name; i++) {
        if (strcmp(name, ENTITY_METHODS[i].name) == 0) {
            return MEANS_FIRST_METHOD - i;
        }
    }
    field = field_find_near(fields, name); // A script may add any name, so a slip would pass.
    if (field) {
        vm_fail(lua, "entities have no field '%.80s'; did you mean '%s'?", name, field->name);
    }
    if (vm_of(lua)->addon) {
        slips_check_name(vm_of(lua)->addon, name);
    }
    return MEANS_NOTHING;
}

// Of the key, which is argument 2. The upvalue remembers the answers.
static lua_Integer meaning_of_key(lua_State *lua, const struct entities *entities) {
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNUMBER) {
        return lua_tointeger(lua, -1);
    }
    if (lua_type(lua, 2) != LUA_TSTRING) {
        vm_fail(lua, "an entity's fields have names, not %s", convert_describe(lua, 2));
    }
    lua_Integer meaning = find_meaning(lua, entities->rules, lua_tostring(lua, 2));
    lua_pushvalue(lua, 2);
    lua_pushinteger(lua, meaning);
    lua_rawset(lua, lua_upvalueindex(1));
    return meaning;
}

static struct entities *entities_in(lua_State *lua) {
    struct entities *entities = vm_context(lua, "an entity")->entities;
    if (!entities) {
        vm_fail(lua, "only a match has entities");
    }
    return entities;
}

static struct entity_record *living_record(lua_State *lua, const struct entities *entities,
                                           const char *verb) {
    struct entity_record *record = entities_resolve(entities, api_entity_unpack(lua, 1));
    if (!record) {
        vm_fail(lua, "cannot %s '%.80s' of an entity that has been removed; ask fray.exists first",
                verb, lua_tostring(lua, 2));
    }
    return record;
}

void api_entity_push_field(lua_State *lua, const struct entity_field *field, const void *record) {
    if (field->kind == FIELD_FLOAT && !(field->traits & TRAIT_OPTIONAL)) {
        lua_pushnumber(lua, FIELD_AS(double, field, record));
    } else if (field->kind == FIELD_INT && !(field->traits & TRAIT_OPTIONAL)) {
        lua_pushinteger(lua, FIELD_AS(int32_t, field, record));
    } else if (field->kind == FIELD_ENTITY) {
        api_entity_push(lua, FIELD_AS(fray_handle, field, record));
    } else if (field_is_vector(field)) {
        api_vector_push(lua, field_get_vector(field, record));
    } else {
        fray_value value = field_get(field, record);
        convert_push(lua, field->type, &value);
    }
}

static bool has_function(const fray_entity *entity, lua_Integer key) {
    if (key == KEY_THINK || key == KEY_ARRIVED) {
        return key == KEY_THINK ? entity->think : entity->arrived;
    }
    return key == KEY_TOUCH ? entity->touch : entity->blocked;
}

static int read_key(lua_State *lua) {
    const struct entities *entities = entities_in(lua);
    lua_Integer meaning = meaning_of_key(lua, entities);
    if (meaning == KEY_HANDLE) { // It outlives the entity, for cleaning up after it.
        lua_rawgeti(lua, 1, KEY_HANDLE);
        return 1;
    }
    const struct entity_record *record = living_record(lua, entities, "read");
    if (meaning >= MEANS_FIRST_TRAIT) {
        addon_trait_push(lua, record, (int)(meaning - MEANS_FIRST_TRAIT));
    } else if (meaning > 0) {
        api_entity_push_field(lua, &entities->rules->fields[meaning - 1], record);
    } else if (meaning >= KEY_USE) {
        api_entity_push_function(lua, 1, record, (enum entity_key)meaning);
        return vm_of(lua)->addon || has_function(&record->entity, meaning);
    } else if (meaning != MEANS_NOTHING) {
        lua_pushcfunction(lua, ENTITY_METHODS[MEANS_FIRST_METHOD - meaning].func);
    } else if (api_entity_push_class(lua, record) == LUA_TTABLE) {
        lua_pushvalue(lua, 2);
        lua_gettable(lua, -2);
    }
    return 1;
}

fray_value api_entity_read_value(lua_State *lua, const struct entity_field *field,
                                 fray_value axes[3]) {
    int type = lua_type(lua, -1);
    size_t size;
    if (field_is_vector(field) && !(type == LUA_TNUMBER && field->traits & TRAIT_UNIFORM)) {
        fray_vector vector = argument_vector(lua, field->name);
        axes[0] = fray_float(vector.x);
        axes[1] = fray_float(vector.y);
        axes[2] = fray_float(vector.z);
        return (fray_value){.kind = FRAY_LIST, .count = vector.z != 0 ? 3 : 2, .items = axes};
    }
    if (type == LUA_TSTRING || (type == LUA_TNUMBER && field->kind == FIELD_STRING)) {
        const char *text = lua_tolstring(lua, -1, &size);
        return (fray_value){.kind = FRAY_STRING, .count = (uint32_t)size, .text = text};
    }
    if (type == LUA_TNUMBER) {
        return value_of_number(lua_tonumber(lua, -1));
    }
    if (type == LUA_TBOOLEAN && (lua_toboolean(lua, -1) || !(field->traits & TRAIT_OPTIONAL))) {
        return fray_bool(lua_toboolean(lua, -1));
    }
    if (type > LUA_TBOOLEAN) {
        argument_fail(lua, field->name, field->type->name);
    }
    return (fray_value){0}; // False will do for nil, so that `hurt and "red"` reads naturally.
}

// A text that is already there is left alone: scripts often set the same one on every tick.
static void set_text(lua_State *lua, const struct entity_field *field, struct entity_record *record,
                     fray_value value) {
    fray_context *fray = vm_of(lua)->fray;
    const char **held = &FIELD_AS(const char *, field, record);
    struct error error;
    if (!(field->traits & TRAIT_FIXED) && value.kind == FRAY_STRING && *held &&
        strlen(*held) == value.count && strcmp(*held, value.text) == 0) {
        return;
    }
    bool changes = *held || value.kind != FRAY_ABSENT;
    if (!field_set(field, record, value, &error)) {
        vm_raise(lua, &error);
    }
    *held = fray_entity_text(fray, *held);
    vm_check_context(lua);
    if (changes && field->traits & TRAIT_RESTARTS) {
        record->entity.since = (int)fray->tick;
    }
}

// Returns false to have the value read with care.
static bool set_plain_number(lua_State *lua, const struct entity_field *field,
                             struct entity_record *record) {
    bool whole = field->kind == FIELD_INT && !field->traits && lua_isinteger(lua, -1);
    if (!whole && (field->kind != FIELD_FLOAT || lua_type(lua, -1) != LUA_TNUMBER)) {
        return false;
    }
    double number = lua_tonumber(lua, -1);
    bool valid = number >= field->type->low && number <= field->type->high;
    if (valid && whole) {
        FIELD_AS(int32_t, field, record) = (int32_t)number;
    } else if (valid) {
        FIELD_AS(double, field, record) = number;
    }
    return valid;
}

// Takes the value on top of the stack.
static void set_field(lua_State *lua, const struct entity_field *field,
                      struct entity_record *record) {
    if (field->kind == FIELD_ENTITY) {
        FIELD_AS(fray_handle, field, record) =
            lua_toboolean(lua, -1) ? api_entity_check(lua, -1, field->name) : (fray_handle){0};
    } else if (!set_plain_number(lua, field, record)) {
        fray_value axes[3];
        struct error error;
        fray_value value = api_entity_read_value(lua, field, axes);
        if (field->kind == FIELD_STRING) {
            set_text(lua, field, record, value);
        } else if (!field_set(field, record, value, &error)) {
            vm_raise(lua, &error);
        }
    }
}

// Where one corner of its box has passed the other, that gives way.
static void keep_box_upright(fray_entity *entity, const struct entity_field *field) {
    fray_box both =
        box_union((fray_box){entity->mins, entity->mins}, (fray_box){entity->maxs, entity->maxs});
    if (field->offset == offsetof(fray_entity, mins)) {
        entity->maxs = both.maxs;
    } else if (field->offset == offsetof(fray_entity, maxs)) {
        entity->mins = both.mins;
    }
}

// A game answers for what it sets. A script is refused what would fail later.
static void set_field_for_script(lua_State *lua, const struct entity_field *field,
                                 struct entity_record *record) {
    struct entities *entities = vm_of(lua)->fray->entities;
    fray_entity *entity = &record->entity;
    if (field->kind == FIELD_FLOAT) {
        double gravity = entity->gravity;
        set_field(lua, field, record);
        if (entity->handle.index == 0 && entity->gravity != gravity) {
            groundwork_note_change(entities->fray->addons);
        }
    } else if (field_is_vector(field)) {
        set_field(lua, field, record);
        keep_box_upright(entity, field);
    } else if (field->offset >= sizeof *entity) { // The game's own need no second look.
        set_field(lua, field, record);
    } else {
        const fray_entity before = *entity;
        set_field(lua, field, record);
        if (!aftermath_check_entity(entities, record, field)) {
            *entity = before;
            vm_check_context(lua);
        }
    }
}

static void set_function(lua_State *lua, fray_entity *entity, lua_Integer key) {
    bool given = !lua_isnil(lua, -1);
    if (given && !lua_isfunction(lua, -1)) {
        argument_fail(lua, ENTITY_KEY_NAMES[-key], "a function or nil");
    }
    if (vm_of(lua)->addon) {
        addon_stand_in(vm_of(lua)->addon, record_of(entity),
                       api_entity_occasion((enum entity_key)key), given);
    } else if (key == KEY_THINK) {
        entity->think = given ? script_think : NULL;
    } else if (key == KEY_TOUCH) {
        entity->touch = given ? script_touch : NULL;
    } else if (key == KEY_BLOCKED) {
        entity->blocked = given ? script_blocked : NULL;
    } else {
        entity->arrived = given ? script_arrived : NULL;
    }
    lua_rawseti(lua, 1, key);
}

static int write_key(lua_State *lua) {
    struct entities *entities = entities_in(lua);
    lua_Integer meaning = meaning_of_key(lua, entities);
    struct entity_record *record = living_record(lua, entities, "set");
    if (!(CALL_BIT(entities->fray->call) & CHANGING_CALLS)) {
        vm_fail(lua, "an entity cannot be changed from %s", call_name(entities->fray->call));
    }
    if (!record->lent) {
        vm_recall_loans(lua);
    }
    entities_lend(entities, record);
    lua_settop(lua, 3);
    if (meaning >= MEANS_FIRST_TRAIT) {
        addon_trait_set(lua, record, (int)(meaning - MEANS_FIRST_TRAIT));
    } else if (meaning > 0) {
        (vm_of(lua)->addon ? set_field_for_script
                           : set_field)(lua, &entities->rules->fields[meaning - 1], record);
    } else if (meaning == MEANS_NOTHING) {
        lua_rawset(lua, 1);
    } else if (meaning < KEY_HANDLE && meaning >= KEY_USE) {
        set_function(lua, &record->entity, meaning);
    } else {
        vm_fail(lua, "an entity's %s cannot be changed", lua_tostring(lua, 2));
    }
    return 0;
}

static int to_text(lua_State *lua) {
    fray_handle handle = api_entity_unpack(lua, 1);
    const struct entity_record *record = entities_resolve(entities_in(lua), handle);
    lua_pushfstring(lua, "%s @%d.%d", record ? record->class->name : "removed entity",
                    (int)handle.index, (int)handle.generation);
    return 1;
}

// The methods are listed only to be landmarks, so that a state can hold them.
void api_entity_open(lua_State *lua) {
    static const luaL_Reg KEYED[] = {{"__index", read_key}, {"__newindex", write_key}, {0}};
    vm_push_slot(lua, SLOT_ENTITY);
    lua_newtable(lua);
    luaL_setfuncs(lua, KEYED, 1);
    luaL_setfuncs(lua, ENTITY_METHODS, 0);
    lua_pushcfunction(lua, to_text);
    lua_setfield(lua, -2, "__tostring");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    library_register(lua, "entity");
}
