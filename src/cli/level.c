// fray level: reads a level as a game would, and reports on it.
#include <stdio.h>

#include "assets/catalog.h"
#include "assets/level_names.h"
#include "base/disk.h"
#include "base/files_mods.h"
#include "base/places.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/level.h"
#include "cli/output.h"
#include "runner/game.h"

enum {
    FLAG_MOUNT,
    FLAG_MOD,
    FLAG_JSON,
};

static const struct flag FLAGS[] = {
    [FLAG_MOUNT] = MOUNT_FLAG,
    [FLAG_MOD] = MOD_FLAG,
    [FLAG_JSON] = {"--json", NULL, "print it as JSON, with every layer and object"},
    {0},
};

static bool is_spawn(const char *label) {
    return strcasestr(label, "spawn") || strcasestr(label, "start");
}

static struct level_counts count(const fray_level *level) {
    struct level_counts counts = {0};
    for (uint32_t i = 0; i < level->object_count; i++) {
        const fray_level_object *object = &level->objects[i];
        counts.entities += *object->class_name != '\0';
        counts.spawns += is_spawn(object->class_name) || is_spawn(object->name);
    }
    return counts;
}

uint32_t level_count_content(const struct level *level, uint32_t layer) {
    const struct level_grid *grid = &level->grids[layer];
    uint32_t found = 0;
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        found += grid->cells[i] != 0;
    }
    for (uint32_t i = 0; i < level->shown.object_count; i++) {
        found += level->shown.objects[i].layer == level->shown.layers[layer].layer;
    }
    return found;
}

static void print_tiles(const struct level *level, struct level_counts counts) {
    const fray_level *shown = &level->shown;
    output_result("%s: %.0f by %.0f pixels, in cells of %.0f by %.0f", shown->name, shown->size.x,
                  shown->size.y, shown->cell_size.x, shown->cell_size.y);
    output_result("objects: %u, entities: %u, spawns: %u", shown->object_count, counts.entities,
                  counts.spawns);
    output_result("\nlayer  kind     count  name");
    for (uint32_t i = 0; i < shown->layer_count; i++) {
        const fray_level_layer *layer = &shown->layers[i];
        output_result("%5d  %-7s %6u  %s%s", layer->layer, LEVEL_LAYER_NAMES[layer->kind],
                      layer->kind == FRAY_LAYER_PICTURE ? 1 : level_count_content(level, i),
                      layer->name, layer->visible ? "" : " (hidden)");
    }
}

static void print_report(const struct asset *asset, struct arena *arena) {
    const struct level *level = asset->content;
    if (level->shown.part_count > 0) {
        level_print_space(level, arena);
    } else {
        print_tiles(level, count(&level->shown));
    }
    output_flush();
    for (const char *const *warning = asset->warnings; *warning; warning++) {
        output_message("warning: %s", *warning);
    }
    if (level->missing_count > 0) {
        output_message("note: a game's own textures need its folder; for arena's, add --mount %s",
                       output_quote(places_shared(arena, "games/arena"), arena));
    }
}

static void print_json(const struct asset *asset, struct arena *arena) {
    const struct level *level = asset->content;
    struct buffer json = {0};
    if (level->shown.part_count > 0) {
        level_write_space_json(&json, asset, arena);
    } else {
        level_write_json(&json, asset, count(&level->shown));
    }
    output_result("%s", buffer_string(&json));
    buffer_free(&json);
}

static bool report(struct files *files, const char *name, struct arguments *arguments,
                   struct error *error) {
    struct catalog *catalog = catalog_open(files);
    const struct asset *asset = catalog_find(catalog, ASSET_LEVEL, name);
    bool read = !asset->failure || error_set(error, asset->failure_code, "%s", asset->failure);
    if (read) {
        (arguments_text(arguments, FLAG_JSON) ? print_json : print_report)(asset,
                                                                           &arguments->arena);
    }
    catalog_close(catalog);
    return read;
}

static bool holds(const char *folder, const char *name, struct arena *arena) {
    return disk_is_file(arena_format(arena, "%s/%s", folder, name));
}

// Other tools may have a file of that name too.
static bool extends_game(const char *folder, struct arena *arena) {
    struct buffer text = {0};
    disk_read(arena_format(arena, "%s/" EXTENSION_MANIFEST, folder), FILES_MAX_FILE_SIZE, &text,
              &(struct error){0});
    text_normalize(&text);
    bool extends = strstr(buffer_string(&text), "\"extends\"");
    buffer_free(&text);
    return extends;
}

static bool is_game_folder(const char *folder, struct arena *arena) {
    return holds(folder, "game.lua", arena) || holds(folder, "game.so", arena) ||
           extends_game(folder, arena);
}

// The folder stands for the game's, if it is none.
static struct files *mount_all(const char *folder, struct arguments *arguments,
                               struct error *error) {
    struct game_request request = {folder, .mounts = arguments->values[FLAG_MOUNT],
                                   .mods = arguments->values[FLAG_MOD]};
    if (is_game_folder(folder, &arguments->arena)) {
        return game_mount(&request, error);
    }
    struct files *files = files_mount_folder(folder, error);
    if (files && !(files_add_mods(files, request.mods, error) &&
                   files_mount_all(files, request.mounts, error))) {
        files_free(files);
        return NULL;
    }
    return files;
}

// `path` is absolute, and lies within the folder.
static bool report_within(const char *folder, const char *path, struct arguments *arguments,
                          struct error *error) {
    struct files *files = mount_all(folder, arguments, error);
    bool read =
        files && report(files, path + strlen(folder) + (folder[1] != '\0'), arguments, error);
    files_free(files);
    return read;
}

// A level that is in no game yet may refer to files above it: the folder widens until it has them.
static bool report_tiles(const char *path, struct arguments *arguments, struct error *error) {
    struct arena *arena = &arguments->arena;
    const char *folder = disk_folder_of(path, arena);
    while (!report_within(folder, path, arguments, error)) {
        if (error->code != ERROR_REFUSED || !folder[1] || is_game_folder(folder, arena)) {
            return false;
        }
        folder = disk_folder_of(folder, arena);
    }
    return true;
}

// It sees its game's files, or in no game, what a map that is given by its path sees.
static bool report_space(const char *path, struct arguments *arguments, struct error *error) {
    struct arena *arena = &arguments->arena;
    const char *own = disk_folder_of(path, arena);
    for (const char *folder = own; folder[1]; folder = disk_folder_of(folder, arena)) {
        if (is_game_folder(folder, arena)) {
            return report_within(folder, path, arguments, error);
        }
    }
    struct files *files = mount_all(own, arguments, error);
    const char *name = files ? files_mount_level(files, path, error) : NULL;
    bool read = name && report(files, name, arguments, error);
    files_free(files);
    return read;
}

static bool report_mounted(const char *word, struct arguments *arguments, struct error *error) {
    struct files *files = mount_all(".", arguments, error);
    if (!files) {
        return false;
    }
    const char *name = level_find(files, word, error);
    bool read = name ? report(files, name, arguments, error)
                     : error_prefix(error, "%s is neither a file nor in a mount: ", word);
    files_free(files);
    return read;
}

static bool run(struct arguments *arguments, struct error *error) {
    const char *word = arguments->words[0];
    if (!disk_is_file(word) &&
        (arguments_text(arguments, FLAG_MOUNT) || arguments_text(arguments, FLAG_MOD))) {
        return report_mounted(word, arguments, error);
    }
    const char *path = disk_absolute(word, &arguments->arena);
    if (!path) {
        return error_system(error, "cannot open %s", word);
    }
    if (!disk_is_file(path)) {
        return error_set(error, ERROR_NOT_FOUND, "%s is not a file", word);
    }
    return (files_is_spatial(path) ? report_space : report_tiles)(path, arguments, error);
}

const struct command LEVEL_COMMAND = {
    .name = "level",
    .words = "FILE",
    .summary = "check a level, and report what is in it",
    .details =
        "FILE is a .tmx or .tmj from Tiled, a .map, a .bsp, or a map's name in a mount or a mod.\n"
        "Warnings do not change the exit status.",
    .least_words = 1,
    .most_words = 1,
    .flags = FLAGS,
    .run = run,
};
