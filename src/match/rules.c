#include "match/rules.h"

#include "base/memory.h"
#include "base/spelling.h"
#include "match/addons/vocabulary.h"
#include "match/beat.h"
#include "match/entity_rules.h"
#include "match/mods.h"
#include "match/schedule.h"
#include "match/teams.h"
#include "match/walker_rules.h"
#include "navigation/atlas.h"
#include "scene/draw.h"
#include "schema/declaration.h"
#include "schema/value_json.h"

enum {
    DEFAULT_TURN_MS = 500,
    DEFAULT_MAX_TICKS = 10000,
    DEFAULT_REAL_TIME_SECONDS = 600
};

static const struct {
    const char *name;
    unsigned bits;
} CAPABILITIES[] = {
    {"commands", CAPABILITY_COMMANDS},
    {"entities", CAPABILITY_ENTITIES},
    {"movement", CAPABILITY_MOVEMENT | CAPABILITY_COMMANDS},
    {"loading", CAPABILITY_LOADING},
};

static bool check_contract(struct rules *rules, struct error *error) {
    return rules->game->contract == FRAY_CONTRACT ||
           error_set(error, ERROR_MISMATCH,
                     "the game was built for contract version %u, and this Fray has version %d; "
                     "set .contract = FRAY_CONTRACT and compile it against this Fray's headers",
                     rules->game->contract, FRAY_CONTRACT);
}

static bool check_identity(struct rules *rules, struct error *error) {
    const fray_game *game = rules->game;
    const char *const parts[][2] = {
        {"name", game->name}, {"author", game->author}, {"version", game->version}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        rules->culprit = parts[i][0];
        if (!parts[i][1] || !parts[i][1][0]) {
            return error_set(error, ERROR_DECLARATION, "%s: expected a string, got nothing",
                             parts[i][0]);
        }
    }
    rules->culprit = game->name;
    return declaration_check_game_name(game->name, error);
}

static bool add_capability(struct rules *rules, const char *name, struct error *error) {
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(CAPABILITIES); i++) {
        if (strcmp(name, CAPABILITIES[i].name) == 0) {
            rules->capabilities |= CAPABILITIES[i].bits;
            return true;
        }
        spelling_offer(&spelling, CAPABILITIES[i].name);
    }
    rules->culprit = name;
    error_set(error, ERROR_DECLARATION, "capabilities: this Fray has no capability '%s'", name);
    return spelling_advise(&spelling, error);
}

static bool check_capabilities(struct rules *rules, struct error *error) {
    for (const char *const *name = rules->game->capabilities; name && *name; name++) {
        if (!add_capability(rules, *name, error)) {
            return false;
        }
    }
    rules->culprit = "loading";
    return !(rules->capabilities & CAPABILITY_LOADING) ||
           (rules->capabilities & CAPABILITY_ENTITIES && rules->game->tick_rate) ||
           error_set(error, ERROR_DECLARATION,
                     "capabilities: \"loading\" needs \"entities\" and a tick_rate");
}

static bool check_numbers(struct rules *rules, struct error *error) {
    const fray_game *game = rules->game;
    const struct {
        const char *name, *part;
        int value, low, high;
    } numbers[] = {
        {"players", ".min", game->players.min, 1, FRAY_MAX_SEATS},
        {"players", ".max", game->players.max, game->players.min, FRAY_MAX_SEATS},
        {"teams", "", game->teams, 0, game->players.max},
        {"turn_ms", "", game->turn_ms, 0, RULES_MAX_TURN_MS},
        {"tick_rate", "", game->tick_rate, 0, RULES_MAX_TICK_RATE},
        {"snapshot_rate", "", game->snapshot_rate, 0, game->tick_rate},
        {"pace_ms", "", game->pace_ms, 0, RULES_MAX_PACE_MS},
        {"max_ticks", "", game->max_ticks, 0, INT32_MAX},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i].value < numbers[i].low || numbers[i].value > numbers[i].high) {
            rules->culprit = numbers[i].name;
            return error_set(error, ERROR_DECLARATION, "%s%s: expected int %d..%d, got %d",
                             numbers[i].name, numbers[i].part, numbers[i].low, numbers[i].high,
                             numbers[i].value);
        }
    }
    int real_time_ticks = game->tick_rate * DEFAULT_REAL_TIME_SECONDS;
    int default_ticks = real_time_ticks > DEFAULT_MAX_TICKS ? real_time_ticks : DEFAULT_MAX_TICKS;
    rules->max_ticks = (uint32_t)(game->max_ticks ? game->max_ticks : default_ticks);
    rules->turn_ms = game->turn_ms ? game->turn_ms : DEFAULT_TURN_MS;
    return true;
}

static bool check_functions(struct rules *rules, struct error *error) {
    const fray_game *game = rules->game;
    const struct {
        const char *name;
        bool present;
    } required[] = {
        {"init", game->init != NULL},
        {"observe", game->observe != NULL},
        {"step", game->step || rules->capabilities & CAPABILITY_ENTITIES},
        {"command", game->command || !game->console || !game->console[0]},
        {"state.load", game->state.load || !game->state.save},
        {"state.save", game->state.save || !game->state.load},
        {"house_memory.load", game->house_memory.load || !game->house_memory.save},
        {"house_memory.save", game->house_memory.save || !game->house_memory.load},
        {"http.reply", game->http.reply || !game->http.request},
        {"http.request", game->http.request || !game->http.reply},
    };
    rules->culprit = NULL;
    for (size_t i = 0; i < COUNT_OF(required); i++) {
        if (!required[i].present) {
            return error_set(error, ERROR_DECLARATION, "game.%s: expected a function, got nothing",
                             required[i].name);
        }
    }
    return true;
}

static bool check_messages(struct rules *rules, struct error *error) {
    bool parsed = schema_parse(&rules->schema, rules->game, error);
    rules->culprit = rules->schema.culprit;
    rules->actions = (struct type){.kind = FRAY_LIST,
                                   .name = "PlayerAction[]",
                                   .element = &rules->schema.player_action,
                                   .high = MESSAGE_MAX_VALUES};
    rules->beat_option = parsed ? beat_find_option(rules) : -1;
    return parsed;
}

static bool check_colors(struct rules *rules, struct error *error) {
    for (const char *const *color = rules->game->colors; color && *color; color++) {
        int32_t ignored;
        if (!draw_parse_color(*color, &ignored, error)) {
            rules->culprit = *color;
            return error_prefix(error, "in colors, ");
        }
    }
    return true;
}

static bool check_keys(struct rules *rules, struct error *error) {
    struct arena *arena = &rules->schema.arena;
    const struct type *type = &rules->schema.player_action;
    for (const fray_key *key = rules->game->keys; key && key->key; key++) {
        struct value_path path = {.name = arena_format(arena, "controls.keys.%s", key->key)};
        const char *json = key->action ? key->action : "{}";
        fray_value action;
        if (!value_parse_json(type, json, strlen(json), &path, arena, &action, error) ||
            !value_validate_given(type, &action, &path, arena, error)) {
            rules->culprit = key->key;
            return false;
        }
    }
    return true;
}

// Blames the name, and suggests the nearest, if the record has no such member.
static const struct member *find_member(struct rules *rules, const struct type *record,
                                        const char *name, const char *owner, struct error *error) {
    int place = type_find_member(record, name, strlen(name));
    if (place < 0) {
        rules->culprit = name;
        error_set(error, ERROR_DECLARATION, "%s: %s has no '%.80s'", owner, record->name, name);
        type_advise_member(record, name, error);
    }
    return place < 0 ? NULL : &record->members[place];
}

static bool check_pointer(struct rules *rules, struct error *error) {
    const fray_pointer *pointer = &rules->game->pointer;
    const char *const names[] = {pointer->x, pointer->y, pointer->down};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!names[i]) {
            continue;
        }
        const struct member *field =
            find_member(rules, &rules->schema.player_action, names[i], "controls.pointer", error);
        if (!field) {
            return false;
        }
        fray_kind kind = field->type->kind;
        bool is_button = i + 1 == COUNT_OF(names);
        if (is_button ? kind != FRAY_BOOL : kind != FRAY_INT && kind != FRAY_FLOAT) {
            rules->culprit = "pointer";
            return error_set(error, ERROR_DECLARATION, "controls.pointer: '%s' must be %s",
                             names[i], is_button ? "a bool" : "an int or a float");
        }
    }
    return true;
}

static bool check_live_options(struct rules *rules, struct error *error) {
    for (const char *const *name = rules->game->live_options; name && *name; name++) {
        if (!find_member(rules, &rules->schema.options, *name, "live_options", error)) {
            return false;
        }
    }
    return true;
}

bool rules_read_command(const char *line, struct arena *arena, struct console_command *command,
                        struct error *error) {
    size_t size = strspn(line, "abcdefghijklmnopqrstuvwxyz0123456789_");
    const char *rest = line + size + strspn(line + size, " ");
    bool has_comment = strncmp(rest, "--", 2) == 0;
    command->name = arena_copy(arena, line, size);
    command->comment = has_comment ? rest + 2 + strspn(rest + 2, " ") : "";
    return (size > 0 && size <= SCHEMA_MAX_NAME && (has_comment || !rest[0])) ||
           error_set(error, ERROR_DECLARATION,
                     "console: expected \"name -- comment\" in small letters, got '%.80s'", line);
}

static bool check_console(struct rules *rules, struct error *error) {
    const char *const *lines = rules->game->console;
    size_t count = 0;
    while (lines && lines[count]) {
        count++;
    }
    struct console_command *commands =
        ARENA_ARRAY(&rules->schema.arena, struct console_command, count + 1);
    rules->commands = commands;
    for (size_t i = 0; i < count; i++) {
        if (!rules_read_command(lines[i], &rules->schema.arena, &commands[i], error)) {
            rules->culprit = lines[i];
            return false;
        }
    }
    return true;
}

bool rules_declare_again(struct rules *rules, struct error *error) {
    // The contract comes first: in another version, the other members may be anywhere.
    static bool (*const CHECKS[])(struct rules *, struct error *) = {
        check_contract,
        check_identity,
        check_capabilities,
        check_numbers,
        walker_rules_add_options,
        vocabulary_add_option,
        check_messages,
        walker_rules_prepare,
        vocabulary_find_option,
        check_colors,
        check_keys,
        check_pointer,
        check_live_options,
        rules_find_teams_option,
        check_console,
    };
    schema_free(&rules->schema);
    for (size_t i = 0; i < COUNT_OF(CHECKS); i++) {
        if (!CHECKS[i](rules, error)) {
            return false;
        }
    }
    return true;
}

bool rules_declare(struct rules *rules, const fray_game *game, struct error *error) {
    *rules = (struct rules){.game = game};
    return rules_declare_again(rules, error);
}

static bool prepare_play(struct rules *rules, struct error *error) {
    return entity_rules_prepare(rules, error) && vocabulary_prepare(rules, error);
}

bool rules_prepare(struct rules *rules, const fray_game *game, struct files *files,
                   struct error *error) {
    bool declared = rules_declare(rules, game, error);
    rules->files = files;
    rules->catalog = catalog_open(files);
    catalog_defer_looks(rules->catalog);
    rules->atlas = atlas_open();
    rules->drop_in = declared && game->join && game->leave;
    return declared && check_functions(rules, error) && schedule_check_handlers(rules, error) &&
           mods_apply(rules, prepare_play, error);
}

void rules_free(struct rules *rules) {
    vocabulary_free(rules);
    schema_free(&rules->schema);
    arena_free(&rules->arena);
    actors_free(&rules->actors);
    catalog_close(rules->catalog);
    rules->catalog = NULL;
    atlas_close(rules->atlas);
    rules->atlas = NULL;
}

bool rules_check_seat_count(const struct rules *rules, int seat_count, struct error *error) {
    const fray_game *game = rules->game;
    int least = game->players.min > game->teams ? game->players.min : game->teams;
    if (seat_count >= least && seat_count <= game->players.max) {
        return true;
    }
    error_set(error, ERROR_USAGE, "%s is for %d", game->name, least);
    if (least < game->players.max) {
        error_append(error, " to %d", game->players.max);
    }
    return error_append(error, " player%s, not %d", game->players.max > 1 ? "s" : "", seat_count);
}
