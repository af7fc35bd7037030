#include "runner/map_option.h"

#include <stdlib.h>

#include "assets/level_names.h"
#include "base/disk.h"

int map_option_place(const struct rules *rules) {
    const struct type *options = &rules->schema.options;
    int place = type_find_member(options, "map", strlen("map"));
    return place >= 0 && options->members[place].type->kind == FRAY_STRING ? place : -1;
}

bool map_option_is_path(const char *text) {
    return (files_is_spatial(text) || files_is_tiled(text)) &&
           (text[0] == '/' || text[0] == '.' || text[0] == '~' || strstr(text, "/../"));
}

// Not every shell does this after "map=".
static const char *expand_home(const char *path, struct arena *arena) {
    const char *home = getenv("HOME");
    return home && strncmp(path, "~/", 2) == 0 ? arena_format(arena, "%s%s", home, path + 1) : path;
}

static bool take_path(struct files *files, fray_value *option, struct arena *arena,
                      struct map_choice *choice, struct error *error) {
    const char *path = expand_home(option->text, arena);
    const char *name = files_mount_level(files, path, error);
    if (name) {
        option->text = arena_string(arena, name);
        option->count = (uint32_t)strlen(name);
        *choice = (struct map_choice){files_is_spatial(name) ? option->text : NULL,
                                      disk_absolute(path, arena)};
    }
    return name;
}

static bool refuse(struct error *error) {
    error->code = ERROR_VALUE;
    return error_prefix(error, "options.map: ");
}

bool map_option_check(const struct rules *rules, const struct files *files, const char *name,
                      struct arena *arena, struct map_choice *choice, struct error *error) {
    if (map_option_is_path(name)) {
        error_set(error, ERROR_VALUE,
                  "expected a map's name; only the host may give a path, and "
                  "only for a single match or a standing room");
        return refuse(error);
    }
    const char *level = *name ? level_find(files, name, error) : name;
    if (level && level_file_of(files, level) != level) {
        error_set(error, ERROR_VALUE, "'%s' is a revision, which only a save can make", name);
        return refuse(error);
    }
    choice->level = level && files_is_spatial(level) ? arena_string(arena, level) : NULL;
    bool must_be_level = rules->capabilities & CAPABILITY_ENTITIES;
    return level || !must_be_level || refuse(error);
}

bool map_option_settle(const struct rules *rules, struct files *files, fray_value *options,
                       bool by_host, struct arena *arena, struct map_choice *choice,
                       struct error *error) {
    int place = map_option_place(rules);
    fray_value *option = place >= 0 ? &options->items[place] : NULL;
    *choice = (struct map_choice){0};
    if (!option || option->kind != FRAY_STRING) {
        return true;
    }
    const char *text = arena_copy(arena, option->text, option->count);
    if (by_host && (map_option_is_path(text) || (files_is_spatial(text) && disk_is_file(text)))) {
        return take_path(files, option, arena, choice, error) || refuse(error);
    }
    return map_option_check(rules, files, text, arena, choice, error);
}

bool map_option_load(const struct rules *rules, fray_value *options, struct arena *arena,
                     struct error *error) {
    struct map_choice choice;
    if (!map_option_settle(rules, rules->files, options, true, arena, &choice, error)) {
        error->code = ERROR_USAGE;
        return false;
    }
    const struct asset *asset =
        choice.level ? catalog_find(rules->catalog, ASSET_LEVEL, choice.level) : NULL;
    return !asset || !asset->failure || error_set(error, asset->failure_code, "%s", asset->failure);
}
