#include "match/mods.h"

#include <jansson.h>
#include <stdlib.h>

#include "base/files_mods.h"
#include "base/text.h"
#include "match/amendments.h"
#include "match/mod_levels.h"
#include "match/mod_manifest.h"
#include "schema/value_json.h"

struct mod {
    const char *name;
    struct mod_manifest manifest; // Empty if it has none.
    uint32_t first_option;        // The place of the first that it adds.
};

// A game's mods, as far as they have been applied.
struct modding {
    struct rules *rules;
    const char *base; // The name of the game beneath them all.
    struct mod mods[MODS_MAX_COUNT];
    size_t count;
    struct error *error;
};

static const struct file *find_file(struct rules *rules, const char *mod, const char *name) {
    return files_find(rules->files, arena_format(&rules->arena, "@%s/%s", mod, name), FILE_RULES);
}

static bool blame_item(const struct mod *mod, const char *key, size_t place, struct error *error) {
    return json_file_blame_item(&mod->manifest.json, &(struct value_path){.name = key}, place,
                                error);
}

// A mod for a game is one for all that extend it.
static bool check_game(struct modding *modding, struct mod *mod) {
    const char *wanted = mod->manifest.game;
    if (!wanted || strcmp(wanted, modding->base) == 0 ||
        find_file(modding->rules, wanted, EXTENSION_MANIFEST)) {
        return true;
    }
    error_set(modding->error, ERROR_MISMATCH, "this mod is for the game %.80s, not for %s", wanted,
              modding->rules->game->name);
    return mod_manifest_blame(&mod->manifest, "game", modding->error);
}

static bool rename_game(struct modding *modding, struct mod *mod) {
    if (!mod->manifest.extends) {
        return true;
    }
    fray_game *game = rules_amend(modding->rules);
    game->name = mod->manifest.name;
    game->author = mod->manifest.author;
    game->version = mod->manifest.version;
    return true;
}

static bool check_option_is_new(const struct modding *modding, const char *declaration) {
    const char *name = declaration + strspn(declaration, " ");
    int size = (int)strcspn(name, ": ");
    int place = type_find_member(&modding->rules->schema.options, name, (size_t)size);
    const struct mod *owner = NULL;
    for (size_t i = 0; i < modding->count && (int)modding->mods[i].first_option <= place; i++) {
        owner = &modding->mods[i];
    }
    return place < 0 ||
           error_set(modding->error, ERROR_DECLARATION,
                     "the %s %s has an option '%.*s' already; \"defaults\" can change its default",
                     owner ? "mod" : "game", owner ? owner->name : modding->base, size, name);
}

// The option `map` takes a path on the host's disk, and that is for the host alone to give.
static bool check_no_path(const struct member *option, struct error *error) {
    bool is_map = strcmp(option->name, "map") == 0 && option->fallback.kind == FRAY_STRING;
    const char *text = is_map ? option->fallback.text : "";
    bool may_be_path = strspn(text, "/.~") > 0 || strstr(text, "/../") ||
                       (files_is_spatial(text) && strchr(text, '/'));
    return !may_be_path ||
           error_set(error, ERROR_DECLARATION, "map: expected a map's name, and no path");
}

static bool add_options(struct modding *modding, struct mod *mod) {
    struct rules *rules = modding->rules;
    const char *const *lines = mod->manifest.options;
    for (size_t i = 0; lines && lines[i]; i++) {
        fray_game *game = rules_amend(rules);
        game->options = strings_with(game->options, lines[i], &rules->arena);
        if (!check_option_is_new(modding, lines[i]) ||
            !rules_declare_again(rules, modding->error) ||
            !check_no_path(&rules->schema.options.members[mod->first_option + i], modding->error)) {
            return blame_item(mod, "options", i, modding->error);
        }
    }
    return true;
}

// A game need not be ready for a change in any other of its own.
static bool add_live_options(struct modding *modding, struct mod *mod) {
    struct rules *rules = modding->rules;
    struct type own = rules->schema.options;
    own.members += mod->first_option;
    own.member_count -= mod->first_option;
    const char *const *names = mod->manifest.live_options;
    for (size_t i = 0; names && names[i]; i++) {
        if (type_find_member(&own, names[i], strlen(names[i])) < 0) {
            error_set(modding->error, ERROR_DECLARATION,
                      "live_options: this mod adds no option '%.80s'", names[i]);
            type_advise_member(&own, names[i], modding->error);
            return blame_item(mod, "live_options", i, modding->error);
        }
        rules_add_option(rules, names[i], true);
    }
    return true;
}

// The default goes into the declaration, which is all that other processes are told.
static bool redeclare(struct rules *rules, int place, const char *json, struct error *error) {
    const struct member *option = &rules->schema.options.members[place];
    const char *source = option->source;
    size_t size = 0;
    while (source[size] && source[size] != '=' && strncmp(source + size, "--", 2) != 0) {
        size++;
    }
    while (source[size - 1] == ' ') {
        size--;
    }
    fray_game *game = rules_amend(rules);
    const char **lines = (const char **)strings_with(game->options, NULL, &rules->arena);
    lines[place] = arena_format(&rules->arena, "%.*s = %s%s%s", (int)size, source, json,
                                option->comment[0] ? " -- " : "", option->comment);
    game->options = lines;
    return rules_declare_again(rules, error) &&
           check_no_path(&rules->schema.options.members[place], error);
}

static bool set_default(struct rules *rules, const struct value_path *path, const json_t *json,
                        struct error *error) {
    const struct type *options = &rules->schema.options;
    int place = type_find_member(options, path->name, strlen(path->name));
    if (place < 0) {
        error_set(error, ERROR_DECLARATION, "defaults: %s has no option '%.80s'", rules->game->name,
                  path->name);
        return type_advise_member(options, path->name, error);
    }
    const struct type *type = options->members[place].type;
    if (json_is_null(json)) {
        return value_fail(path, error, "expected %s, got null", type->name);
    }
    char *text = json_dumps(json, JSON_ENCODE_ANY);
    struct buffer clean = {0};
    fray_value value;
    bool valid = value_parse_json(type, text, strlen(text), path, &rules->arena, &value, error) &&
                 value_validate(type, &value, path, &rules->arena, error);
    if (valid) {
        value_write_json(&clean, type, &value);
        valid = redeclare(rules, place, buffer_string(&clean), error);
    }
    buffer_free(&clean);
    free(text);
    return valid;
}

static bool set_defaults(struct modding *modding, struct mod *mod) {
    json_t *defaults = mod->manifest.defaults;
    for (void *at = json_object_iter(defaults); at; at = json_object_iter_next(defaults, at)) {
        struct value_path path = {.parent = &(struct value_path){.name = "defaults"},
                                  .name = json_object_iter_key(at)};
        if (!set_default(modding->rules, &path, json_object_iter_value(at), modding->error)) {
            return json_file_blame(&mod->manifest.json, &path, modding->error);
        }
    }
    return true;
}

static bool add_script(struct modding *modding, struct mod *mod) {
    struct rules *rules = modding->rules;
    const struct file *script = find_file(rules, mod->name, MOD_SCRIPT);
    if (!script) {
        script = find_file(rules, mod->name, arena_format(&rules->arena, "%s.lua", mod->name));
    }
    if (script) {
        rules->mod_scripts = strings_with(rules->mod_scripts, script->name, &rules->arena);
    }
    return !script || rules->scripting_option >= 0 ||
           error_set(modding->error, ERROR_MISMATCH,
                     "%s:1: %s takes no scripts, so a mod can give it only JSON and assets",
                     files_title(script->name), modding->base);
}

// What lies deeper is there only if a script has read it.
static bool add_actors(struct modding *modding, struct mod *mod) {
    struct rules *rules = modding->rules;
    const char *folder = arena_format(&rules->arena, "@%s/" MOD_ACTORS "/", mod->name);
    for (const struct file *file = files_first(rules->files); file; file = file->next) {
        if (strncmp(file->name, folder, strlen(folder)) != 0 ||
            strchr(file->name + strlen(folder), '/') || !text_ends_with(file->name, ".json")) {
            continue;
        }
        if (!(rules->capabilities & CAPABILITY_ENTITIES)) {
            return error_set(modding->error, ERROR_MISMATCH,
                             "%s:1: %s has no entities, so it takes no actors",
                             files_title(file->name), modding->base);
        }
        fray_entities *entities = &rules_amend(rules)->entities;
        entities->actors = strings_with(entities->actors, file->name, &rules->arena);
    }
    return true;
}

static bool apply(struct modding *modding, const char *name) {
    static bool (*const STEPS[])(struct modding *, struct mod *) = {
        check_game,   rename_game, add_options, add_live_options,
        set_defaults, add_script,  add_actors,  NULL};
    struct rules *rules = modding->rules;
    struct mod *mod = &modding->mods[modding->count++];
    *mod = (struct mod){name, .first_option = rules->schema.options.member_count};
    const struct file *file = find_file(rules, name, EXTENSION_MANIFEST);
    file = file ? file : find_file(rules, name, MOD_MANIFEST);
    bool applied = !file || mod_manifest_read(&mod->manifest, file, &rules->arena, modding->error);
    for (size_t i = 0; applied && STEPS[i]; i++) {
        applied = STEPS[i](modding, mod);
    }
    return applied;
}

// The name of the mod that a file is the first of, or NULL.
static const char *new_mod_of(const struct modding *modding, const struct file *file) {
    if (file->use != FILE_RULES || !files_is_of_mod(file->name)) {
        return NULL;
    }
    const char *title = files_title(file->name);
    const char *name = arena_copy(&modding->rules->arena, title, strcspn(title, "/"));
    for (size_t i = 0; i < modding->count; i++) {
        if (strcmp(modding->mods[i].name, name) == 0) {
            return NULL;
        }
    }
    return name;
}

static bool add_command(const struct modding *modding, const struct mod *mod, const char *line) {
    struct rules *rules = modding->rules;
    struct console_command command = {.mod = mod->name};
    if (!rules_read_command(line, &rules->arena, &command, modding->error)) {
        return false;
    }
    size_t count = 0;
    for (; rules->commands[count].name; count++) {
        const char *owner = rules->commands[count].mod;
        if (strcmp(rules->commands[count].name, command.name) == 0) {
            return error_set(modding->error, ERROR_DECLARATION,
                             "the %s %s has a command '%s' already", owner ? "mod" : "game",
                             owner ? owner : modding->base, command.name);
        }
    }
    struct console_command *all = ARENA_ARRAY(&rules->arena, struct console_command, count + 2);
    memcpy(all, rules->commands, count * sizeof *all);
    all[count] = command;
    rules->commands = all;
    return rules->scripting_option >= 0 ||
           error_set(modding->error, ERROR_MISMATCH,
                     "%s takes no scripts, so nothing could hear a command", modding->base);
}

// Only now are all the game's own commands known.
static bool add_commands(const struct modding *modding) {
    for (const struct mod *mod = modding->mods; mod < modding->mods + modding->count; mod++) {
        const char *const *lines = mod->manifest.console;
        for (size_t i = 0; lines && lines[i]; i++) {
            if (!add_command(modding, mod, lines[i])) {
                return blame_item(mod, "console", i, modding->error);
            }
        }
    }
    return true;
}

bool mods_apply(struct rules *rules, bool (*prepare)(struct rules *, struct error *),
                struct error *error) {
    struct modding modding = {rules, rules->game->name, .error = error};
    bool applied = true;
    for (const struct file *file = rules->files ? files_first(rules->files) : NULL;
         applied && file && modding.count < MODS_MAX_COUNT; file = file->next) {
        const char *name = new_mod_of(&modding, file);
        applied = !name || apply(&modding, name);
    }
    applied = applied && prepare(rules, error) && add_commands(&modding) &&
              mod_levels_check(rules, error);
    for (size_t i = 0; i < modding.count; i++) {
        mod_manifest_free(&modding.mods[i].manifest);
    }
    return applied;
}
