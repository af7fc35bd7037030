// From a Lua game's `scripting` to the contract's description.
#include "script/scripting.h"

#include "script/arguments.h"
#include "script/keys.h"

// Each parameter gets the room of the largest kind.
enum {
    PARAMETER_SIZE = sizeof(fray_vector),
    MAX_PARAMETERS = FRAY_MAX_ARGUMENTS / PARAMETER_SIZE,
};

static const char OUT[] = "out ";

// Every reader below takes the value on top of the stack, and leaves it there.
static const fray_parameter *read_parameters(lua_State *lua, struct arena *arena,
                                             const char *label) {
    const char *const *lines = description_read_strings(lua, arena, label);
    size_t count = lua_rawlen(lua, -1);
    if (count > MAX_PARAMETERS) {
        vm_fail(lua, "%s: expected at most %d parameters", label, MAX_PARAMETERS);
    }
    fray_parameter *parameters = ARENA_ARRAY(arena, fray_parameter, count + 1);
    for (size_t i = 0; i < count; i++) {
        bool out = strncmp(lines[i], OUT, strlen(OUT)) == 0;
        parameters[i] =
            (fray_parameter){lines[i] + (out ? strlen(OUT) : 0), i * PARAMETER_SIZE, out};
    }
    return parameters;
}

// Each key is a declaration, and its value the parameters. A hook is read as a function is.
static fray_function *read_terms(lua_State *lua, struct script *script, const char *label,
                                 size_t *count) {
    struct arena *arena = &script->arena;
    argument_table(lua, label);
    int table = lua_gettop(lua);
    struct keys keys = keys_sort_and_hold(lua, table);
    fray_function *terms = ARENA_ARRAY(arena, fray_function, keys.count + 1);
    for (size_t i = 0; i < keys.count; i++) {
        key_push(lua, &keys.sorted[i]);
        const char *line =
            arena_string(arena, argument_string(lua, arena_format(arena, "a key of %s", label)));
        script->place.culprit = line;
        lua_rawget(lua, table);
        const char *owner = arena_format(arena, "%s.%.*s", label, (int)strcspn(line, " "), line);
        terms[i] = (fray_function){line, read_parameters(lua, arena, owner), FRAY_MAX_ARGUMENTS,
                                   scripting_call_function};
        lua_pop(lua, 1);
    }
    lua_settop(lua, table);
    *count = keys.count;
    return terms;
}

static const fray_hook *read_hooks(lua_State *lua, struct script *script) {
    size_t count;
    const fray_function *terms = read_terms(lua, script, "scripting.hooks", &count);
    fray_hook *hooks = ARENA_ARRAY(&script->arena, fray_hook, count + 1);
    for (size_t i = 0; i < count; i++) {
        hooks[i] = (fray_hook){terms[i].declaration, terms[i].parameters};
    }
    return hooks;
}

static const fray_function *read_functions(lua_State *lua, struct script *script, int game) {
    size_t count;
    const fray_function *functions = read_terms(lua, script, "scripting.functions", &count);
    int top = lua_gettop(lua);
    bool has_table = lua_getfield(lua, game, "functions") == LUA_TTABLE;
    for (size_t i = 0; i < count; i++, lua_settop(lua, top + 1)) {
        const char *line = script->place.culprit = functions[i].declaration;
        const char *name = lua_pushlstring(lua, line, strcspn(line, " "));
        if (!has_table || lua_getfield(lua, top + 1, name) != LUA_TFUNCTION) {
            vm_fail(lua, "scripting.functions: there is no function game.functions.%s", name);
        }
    }
    lua_settop(lua, top);
    return functions;
}

static void read_part(lua_State *lua, struct script *script, int game) {
    enum {
        HOOKS,
        FUNCTIONS,
        TYPES,
    };
    fray_scripting *offer = &script->game.scripting;
    int part =
        argument_field(lua, "scripting", FRAY_STRINGS("hooks", "functions", "types", "constants"));
    if (part == HOOKS) {
        offer->hooks = read_hooks(lua, script);
    } else if (part == FUNCTIONS) {
        offer->functions = read_functions(lua, script, game);
    } else if (part == TYPES) {
        offer->types = description_read_types(lua, &script->arena, &script->place);
    } else {
        offer->constants = description_read_strings(lua, &script->arena, "scripting.constants");
    }
}

// Even an empty one says that the game takes scripts.
void scripting_read(lua_State *lua, struct script *script, int game) {
    static const fray_hook NO_HOOKS[] = {{0}};
    int top = lua_gettop(lua);
    if (lua_getfield(lua, game, "scripting") != LUA_TNIL) {
        script->place.culprit = "scripting";
        argument_table(lua, "scripting");
        script->game.scripting.hooks = NO_HOOKS;
        struct keys keys = keys_sort_and_hold(lua, top + 1);
        for (size_t i = 0; i < keys.count; i++, lua_pop(lua, 2)) {
            script->place.culprit = "scripting";
            key_push(lua, &keys.sorted[i]);
            lua_pushvalue(lua, -1);
            lua_rawget(lua, top + 1);
            read_part(lua, script, game);
        }
    }
    script->place.culprit = NULL;
    lua_settop(lua, top);
}
