#include "script/description.h"

#include "base/files_mods.h"
#include "base/text.h"
#include "schema/value_json.h"
#include "script/arguments.h"
#include "script/convert.h"
#include "script/keys.h"
#include "script/mentions.h"

// What SLOT_DECLARATIONS holds for each game.
enum {
    ENTRY_DECLARATION = 1,
    ENTRY_FILE,
    ENTRY_LINE
};

static const char ENUM_KEY[] = "enum";

int description_game(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    lua_Debug caller = {0};
    for (int level = 1; caller.currentline <= 0 && lua_getstack(lua, level, &caller); level++) {
        lua_getinfo(lua, "Sl", &caller);
    }
    lua_newtable(lua); // The game: it starts as a copy, so that game.name reads as expected.
    for (lua_pushnil(lua); lua_next(lua, 1);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, 2);
    }
    vm_push_slot(lua, SLOT_DECLARATIONS);
    lua_pushvalue(lua, 2);
    lua_createtable(lua, ENTRY_LINE, 0);
    lua_pushvalue(lua, 1);
    lua_rawseti(lua, -2, ENTRY_DECLARATION);
    lua_pushstring(lua, caller.short_src);
    lua_rawseti(lua, -2, ENTRY_FILE);
    lua_pushinteger(lua, caller.currentline);
    lua_rawseti(lua, -2, ENTRY_LINE);
    lua_rawset(lua, -3);
    lua_settop(lua, 2);
    return 1;
}

int description_enum(lua_State *lua) {
    lua_settop(lua, 1);
    argument_list(lua, "fray.enum");
    lua_createtable(lua, 0, 1);
    lua_pushvalue(lua, 1);
    lua_setfield(lua, -2, ENUM_KEY);
    return 1;
}

// Every reader below takes the value on top of the stack, and leaves it there.
struct reading {
    lua_State *lua;
    struct arena *arena;
    struct description_place *place;
};

// Pushes a key of the table and its value, and blames the key for what goes wrong.
static void push_entry(const struct reading *reading, int table, const struct key *key) {
    key_push(reading->lua, key);
    if (key->kind == KEY_STRING) {
        reading->place->culprit = arena_string(reading->arena, key->text);
    }
    lua_pushvalue(reading->lua, -1);
    lua_rawget(reading->lua, table);
}

static const char *entry_name(const struct reading *reading, const char *owner) {
    lua_pushvalue(reading->lua, -2);
    const char *name =
        argument_string(reading->lua, arena_format(reading->arena, "a key of %s", owner));
    lua_pop(reading->lua, 1);
    return arena_string(reading->arena, name);
}

const char *const *description_read_strings(lua_State *lua, struct arena *arena, const char *name) {
    uint32_t count = argument_list(lua, name);
    const char **strings = ARENA_ARRAY(arena, const char *, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        const char *item = arena_format(arena, "%s[%u]", name, i + 1);
        strings[i] = arena_string(arena, argument_string(lua, item));
        lua_pop(lua, 1);
    }
    return strings;
}

const fray_type *description_read_types(lua_State *lua, struct arena *arena,
                                        struct description_place *place) {
    const struct reading *reading = &(struct reading){lua, arena, place};
    argument_table(lua, "types");
    int table = lua_gettop(lua);
    struct keys keys = keys_sort_and_hold(lua, table);
    fray_type *types = ARENA_ARRAY(reading->arena, fray_type, keys.count + 1);
    for (size_t i = 0; i < keys.count; i++) {
        push_entry(reading, table, &keys.sorted[i]);
        types[i].name = entry_name(reading, "types");
        const char *label = arena_format(reading->arena, "types.%s", types[i].name);
        argument_table(lua, label);
        if (lua_getfield(lua, -1, ENUM_KEY) == LUA_TTABLE) {
            types[i].values = description_read_strings(reading->lua, reading->arena, label);
        } else {
            lua_pop(lua, 1);
            types[i].fields = description_read_strings(reading->lua, reading->arena, label);
        }
        lua_settop(lua, table + 1);
    }
    lua_settop(lua, table);
    return types;
}

static int read_bound(lua_State *lua, const char *key, int place, const char *name) {
    if (key) {
        lua_getfield(lua, -1, key);
    } else {
        lua_rawgeti(lua, -1, place);
    }
    int bound = argument_integer(lua, name);
    lua_pop(lua, 1);
    return bound;
}

// Takes { min = 2, max = 4 }, or the same without the names.
static void read_players(lua_State *lua, fray_game *game) {
    if (!lua_istable(lua, -1)) {
        argument_fail(lua, "players", "{ min = 2, max = 4 }");
    }
    bool named = lua_rawlen(lua, -1) == 0;
    if (named) {
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            argument_field(lua, "players", FRAY_STRINGS("min", "max"));
        }
    }
    game->players.min = read_bound(lua, named ? "min" : NULL, 1, "players.min");
    game->players.max = read_bound(lua, named ? "max" : NULL, 2, "players.max");
}

// Its keys are read later.
static void read_pointer(const struct reading *reading, fray_pointer *pointer) {
    lua_State *lua = reading->lua;
    const char **fields[] = {&pointer->x, &pointer->y, &pointer->down};
    argument_table(lua, "controls");
    if (lua_getfield(lua, -1, "pointer") != LUA_TNIL) {
        argument_table(lua, "controls.pointer");
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            int field = argument_field(lua, "controls.pointer", FRAY_STRINGS("x", "y", "down"));
            *fields[field] = arena_string(reading->arena, argument_string(lua, "controls.pointer"));
        }
    }
    lua_pop(lua, 1);
}

// clang-format off
enum field {
    NAME, AUTHOR, VERSION, PLAYERS, TEAMS, COLORS, CAPABILITIES, TURN_MS, TICK_RATE, PACE_MS,
    MAX_TICKS, TYPES, PLAYER_STATE, PLAYER_ACTION, OPTIONS, CONTROLS, HTTP, SNAPSHOT_RATE,
    LIVE_OPTIONS, CONSOLE, ENTITIES, CLASSES, SCRIPTING, FIELD_COUNT,
};
static const char *const FIELDS[] = {
    "name", "author", "version", "players", "teams", "colors", "capabilities", "turn_ms",
    "tick_rate", "pace_ms", "max_ticks", "types", "player_state", "player_action", "options",
    "controls", "http", "snapshot_rate", "live_options", "console", "entities", "classes",
    "scripting", NULL,
};
// clang-format on

static void read_field(const struct reading *reading, enum field field, fray_game *game) {
    const char **texts[FIELD_COUNT] = {
        [NAME] = &game->name, [AUTHOR] = &game->author, [VERSION] = &game->version};
    int *numbers[FIELD_COUNT] = {[TEAMS] = &game->teams,
                                 [TURN_MS] = &game->turn_ms,
                                 [TICK_RATE] = &game->tick_rate,
                                 [PACE_MS] = &game->pace_ms,
                                 [SNAPSHOT_RATE] = &game->snapshot_rate,
                                 [MAX_TICKS] = &game->max_ticks};
    const char *const **lists[FIELD_COUNT] = {[COLORS] = &game->colors,
                                              [CAPABILITIES] = &game->capabilities,
                                              [PLAYER_STATE] = &game->player_state,
                                              [PLAYER_ACTION] = &game->player_action,
                                              [OPTIONS] = &game->options,
                                              [LIVE_OPTIONS] = &game->live_options,
                                              [CONSOLE] = &game->console};
    if (texts[field]) {
        *texts[field] = arena_string(reading->arena, argument_string(reading->lua, FIELDS[field]));
    } else if (numbers[field]) {
        *numbers[field] = argument_integer(reading->lua, FIELDS[field]);
    } else if (lists[field]) {
        *lists[field] = description_read_strings(reading->lua, reading->arena, FIELDS[field]);
    } else if (field == PLAYERS) {
        read_players(reading->lua, game);
    } else if (field == TYPES) {
        game->types = description_read_types(reading->lua, reading->arena, reading->place);
    } else if (field == CONTROLS) {
        read_pointer(reading, &game->pointer);
    }
}

// Pushes what was given to fray.game, and returns its index.
static int push_declaration(lua_State *lua, int game, struct description_place *place) {
    vm_push_slot(lua, SLOT_DECLARATIONS);
    lua_pushvalue(lua, game);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        vm_fail(lua, "the file must end with `return game`, where game is what fray.game returned");
    }
    lua_rawgeti(lua, -1, ENTRY_FILE);
    snprintf(place->file, sizeof place->file, "%s", lua_tostring(lua, -1));
    lua_rawgeti(lua, -2, ENTRY_LINE);
    place->line = (int)lua_tointeger(lua, -1);
    lua_rawgeti(lua, -3, ENTRY_DECLARATION);
    return lua_gettop(lua);
}

void description_read(lua_State *lua, int index, struct arena *arena, fray_game *game,
                      struct description_place *place) {
    struct reading reading = {lua, arena, place};
    int top = lua_gettop(lua);
    int table = push_declaration(lua, index, place);
    struct keys keys = keys_sort_and_hold(lua, table);
    for (size_t i = 0; i < keys.count; i++) {
        push_entry(&reading, table, &keys.sorted[i]);
        if (!lua_isfunction(lua, -1)) { // The game's functions may be written here too.
            read_field(&reading, (enum field)argument_field(lua, "fray.game", FIELDS), game);
        }
        lua_pop(lua, 2);
    }
    place->culprit = NULL;
    for (const char *const *name = FRAY_STRINGS("players", "player_state", "player_action"); *name;
         name++) {
        lua_getfield(lua, table, *name);
        argument_table(lua, *name);
    }
    lua_settop(lua, top);
}

const char *description_read_http(lua_State *lua, int index, struct arena *arena,
                                  struct description_place *place) {
    int top = lua_gettop(lua);
    const char *module = NULL;
    place->culprit = FIELDS[HTTP];
    if (lua_getfield(lua, push_declaration(lua, index, place), FIELDS[HTTP]) == LUA_TSTRING) {
        module = arena_string(arena, lua_tostring(lua, -1));
    } else if (!lua_isnil(lua, -1)) {
        argument_fail(lua, FIELDS[HTTP], "the name of a file, as `require` takes it");
    }
    place->culprit = NULL;
    lua_settop(lua, top);
    return module;
}

static const char *read_key_action(const struct reading *reading, const struct type *type,
                                   const char *key) {
    struct value_path path = {.name = arena_format(reading->arena, "controls.keys.%s", key),
                              .index = 1};
    struct error error;
    fray_value action;
    if (!convert_read(reading->lua, type, &path, reading->arena, &action, &error) ||
        !value_validate_given(type, &action, &path, reading->arena, &error)) {
        vm_raise(reading->lua, &error);
    }
    struct buffer *json = &vm_of(reading->lua)->bytes;
    json->size = 0;
    value_write_json_given(json, type, &action);
    return arena_copy(reading->arena, json->bytes, json->size);
}

static const fray_key *read_keys(const struct reading *reading, const struct type *action_type) {
    lua_State *lua = reading->lua;
    argument_table(lua, "controls.keys");
    int table = lua_gettop(lua);
    struct keys names = keys_sort_and_hold(lua, table);
    fray_key *keys = ARENA_ARRAY(reading->arena, fray_key, names.count + 1);
    for (size_t i = 0; i < names.count; i++) {
        push_entry(reading, table, &names.sorted[i]);
        keys[i].key = entry_name(reading, "controls.keys");
        keys[i].action = read_key_action(reading, action_type, keys[i].key);
        lua_pop(lua, 2);
    }
    lua_settop(lua, table);
    return keys;
}

void description_read_keys(lua_State *lua, int index, const struct type *action_type,
                           struct arena *arena, fray_game *game, struct description_place *place) {
    int top = lua_gettop(lua);
    place->culprit = "controls";
    if (lua_getfield(lua, push_declaration(lua, index, place), "controls") != LUA_TNIL) {
        argument_table(lua, "controls");
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            if (argument_field(lua, "controls", FRAY_STRINGS("keys", "pointer")) == 0) {
                game->keys = read_keys(&(struct reading){lua, arena, place}, action_type);
            }
        }
    }
    place->culprit = NULL;
    lua_settop(lua, top);
}

// The first line from `first` on that mentions the text, or 0.
static int find_line(const struct file *file, const char *text, int first) {
    for (struct mention mention = mention_before(file); mention_find_next(&mention, text);) {
        if (mention.line >= first) {
            return mention.line;
        }
    }
    return 0;
}

// Lua keeps no line for a table's entries, so the culprit is looked for in the source: from the
// declaration on, and failing that, anywhere.
void description_locate(const struct description_place *place, const struct files *files,
                        struct error *error) {
    if (files_find_blamed(files, error->message)) {
        return;
    }
    for (int anywhere = 0; place->culprit && anywhere <= 1; anywhere++) {
        for (const struct file *file = files_first(files); file; file = file->next) {
            bool searched = anywhere || strcmp(file->name, place->file) == 0;
            int line = searched ? find_line(file, place->culprit, anywhere ? 1 : place->line) : 0;
            if (line > 0) {
                error_prefix(error, "%s:%d: ", file->name, line);
                return;
            }
        }
    }
    error_prefix(error, "%s:%d: ", place->file, place->line);
}
