// From a Lua game's `entities` and `classes`, to the contract's description.
#include "script/entity_calls.h"

#include "script/addon/slips.h"
#include "script/api_entity.h"
#include "script/arguments.h"
#include "script/json.h"
#include "script/keys.h"

bool script_has_entities(const struct script *script) {
    for (const char *const *name = script->game.capabilities; name && *name; name++) {
        if (strcmp(*name, "entities") == 0) {
            return true;
        }
    }
    return false;
}

// Every reader below takes the value on top of the stack, and leaves it there.
static const fray_field *read_fields(lua_State *lua, struct arena *arena) {
    const char *const *declarations = description_read_strings(lua, arena, "entities.fields");
    size_t count = lua_rawlen(lua, -1);
    fray_field *fields = ARENA_ARRAY(arena, fray_field, count + 1);
    for (size_t i = 0; i < count; i++) {
        fields[i].declaration = declarations[i];
    }
    return fields;
}

// clang-format off
enum setting {
    FIELDS, ACTORS, TRAITS, SPAWN_PARAMETERS, LEVEL, BACKGROUND, REWIND_MS, GRID, OWN_SCENE,
    UNUSED_CLASSES,
};
static const char *const SETTINGS[] = {
    "fields", "actors", "traits", "spawn_parameters", "level", "background", "rewind_ms", "grid",
    "own_scene", "unused_classes", NULL,
};
// clang-format on

static void read_setting(lua_State *lua, struct arena *arena, enum setting setting,
                         fray_entities *game) {
    const char *name = arena_format(arena, "entities.%s", SETTINGS[setting]);
    if (setting == FIELDS) {
        game->fields = read_fields(lua, arena);
    } else if (setting == TRAITS || setting == UNUSED_CLASSES) {
        *(setting == TRAITS ? &game->traits : &game->unused_classes) =
            description_read_strings(lua, arena, name);
    } else if (setting == ACTORS || setting == SPAWN_PARAMETERS) {
        *(setting == ACTORS ? &game->actors : &game->spawn_parameters) =
            description_read_strings(lua, arena, name);
    } else if (setting == LEVEL || setting == BACKGROUND) {
        *(setting == LEVEL ? &game->level : &game->background) =
            arena_string(arena, argument_string(lua, name));
    } else if (setting == REWIND_MS) {
        int given = argument_integer(lua, name);
        game->rewind_ms = given ? given : -1; // To the contract, zero means the default.
    } else if (setting == GRID) {
        game->grid = argument_vector(lua, name);
    } else {
        game->own_scene = lua_toboolean(lua, -1);
    }
}

// Pushes a key of the table and its value, and blames the key for what goes wrong.
static const char *push_entry(lua_State *lua, struct script *script, int table,
                              const struct key *key, const char *owner) {
    key_push(lua, key);
    script->place.culprit = arena_string(
        &script->arena, argument_string(lua, arena_format(&script->arena, "a key of %s", owner)));
    lua_pushvalue(lua, -1);
    lua_rawget(lua, table);
    return script->place.culprit;
}

static void read_settings(lua_State *lua, struct script *script) {
    argument_table(lua, "entities");
    int table = lua_gettop(lua);
    struct keys keys = keys_sort_and_hold(lua, table);
    for (size_t i = 0; i < keys.count; i++) {
        push_entry(lua, script, table, &keys.sorted[i], "entities");
        read_setting(lua, &script->arena, (enum setting)argument_field(lua, "entities", SETTINGS),
                     &script->game.entities);
        lua_pop(lua, 2);
    }
    lua_settop(lua, table);
}

static bool declares(const char *declaration, const char *name) {
    const char *start = declaration + strspn(declaration, " ");
    return strncmp(start, name, strlen(name)) == 0 && strcspn(start, " :") == strlen(name);
}

static bool is_declared(const fray_entities *game, const char *name) {
    for (const fray_field *field = game->fields; field && field->declaration; field++) {
        if (declares(field->declaration, name)) {
            return true;
        }
    }
    for (const char *const *trait = game->traits; trait && *trait; trait++) {
        if (declares(*trait, name)) {
            return true;
        }
    }
    return field_find(ENGINE_FIELDS, name);
}

const char *entity_description_defaults(lua_State *lua, const fray_entities *game,
                                        const char *label) {
    int class = lua_gettop(lua);
    lua_newtable(lua);
    for (lua_pushnil(lua); keys_step(lua, class); lua_pop(lua, 1)) {
        const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        if (is_declared(game, name)) {
            lua_pushvalue(lua, -1);
            lua_setfield(lua, class + 1, name);
        } else if (field_find_near(ENGINE_FIELDS, name)) {
            vm_fail(lua, "%s: entities have no field '%.80s'; did you mean '%s'?", label, name,
                    field_find_near(ENGINE_FIELDS, name)->name);
        } else if (vm_of(lua)->addon && !lua_isfunction(lua, -1)) {
            slips_check_name(vm_of(lua)->addon, name);
        }
    }
    const char *json =
        json_write_value(lua, vm_of(lua)->addon ? "fray.class" : "game.classes", label);
    lua_settop(lua, class);
    return json[0] == '{' ? json : "{}";
}

static bool has_function(lua_State *lua, const char *label, const char *name) {
    int type = lua_getfield(lua, -1, name);
    if (type != LUA_TNIL && type != LUA_TFUNCTION) {
        argument_fail(lua, lua_pushfstring(lua, "%s.%s", label, name), "a function");
    }
    lua_pop(lua, 1);
    return type == LUA_TFUNCTION;
}

static const char *read_parent(lua_State *lua, struct script *script) {
    bool extends = lua_getfield(lua, -1, "extends") != LUA_TNIL;
    const char *parent =
        extends ? arena_string(&script->arena, argument_string(lua, "extends")) : NULL;
    lua_pop(lua, 1);
    return parent;
}

// In the order of SLOT_CLASSES.
static const fray_class *read_classes(lua_State *lua, struct script *script) {
    argument_table(lua, "game.classes");
    int table = lua_gettop(lua);
    struct keys keys = keys_sort_and_hold(lua, table);
    fray_class *classes = ARENA_ARRAY(&script->arena, fray_class, keys.count + 1);
    for (size_t i = 0; i < keys.count; i++) {
        fray_class *class = &classes[i];
        class->name = push_entry(lua, script, table, &keys.sorted[i], "game.classes");
        const char *label = arena_format(&script->arena, "classes.%s", class->name);
        argument_table(lua, label);
        class->extends = read_parent(lua, script);
        class->fields = arena_string(
            &script->arena, entity_description_defaults(lua, &script->game.entities, label));
        class->spawn = has_function(lua, label, "spawn") ? script_spawn : NULL;
        class->think = has_function(lua, label, "think") ? script_think : NULL;
        class->touch = has_function(lua, label, "touch") ? script_touch : NULL;
        class->blocked = has_function(lua, label, "blocked") ? script_blocked : NULL;
        class->arrived = has_function(lua, label, "arrived") ? script_arrived : NULL;
        lua_pop(lua, 2);
    }
    lua_settop(lua, table);
    return classes;
}

void entity_description_read(lua_State *lua, struct script *script, int game) {
    int top = lua_gettop(lua);
    script->place.culprit = "entities";
    bool described = lua_getfield(lua, game, "entities") != LUA_TNIL;
    if (!script_has_entities(script)) {
        if (described) {
            vm_fail(lua, "entities needs capabilities = { \"entities\" }");
        }
    } else {
        if (described) {
            read_settings(lua, script);
        }
        script->place.culprit = "classes";
        if (lua_getfield(lua, game, "classes") != LUA_TNIL) {
            script->game.entities.classes = read_classes(lua, script);
        }
        entity_calls_bind(script);
    }
    script->place.culprit = NULL;
    lua_settop(lua, top);
}
