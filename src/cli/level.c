// fray level: reads a level as a game would, and reports on it.
#include <stdio.h>

#include "assets/catalog.h"
#include "base/disk.h"
#include "cli/command.h"
#include "cli/level.h"
#include "cli/output.h"

enum {
    FLAG_JSON
};

static const struct flag FLAGS[] = {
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

static void print_report(const struct asset *asset, struct level_counts counts) {
    const struct level *level = asset->content;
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
    fflush(stdout);
    for (const char *const *warning = asset->warnings; *warning; warning++) {
        output_message("warning: %s", *warning);
    }
}

static void report(const struct asset *asset, bool as_json) {
    struct level_counts counts = count(&((const struct level *)asset->content)->shown);
    if (!as_json) {
        print_report(asset, counts);
        return;
    }
    struct buffer json = {0};
    level_write_json(&json, asset, counts);
    output_result("%s", buffer_string(&json));
    buffer_free(&json);
}

// `path` is absolute, and lies within the folder.
static bool report_within(const char *folder, const char *path, bool as_json, struct error *error) {
    struct files *files = files_mount_folder(folder, error);
    if (!files) {
        return false;
    }
    struct catalog *catalog = catalog_open(files);
    const char *name = path + strlen(folder) + (folder[1] != '\0');
    const struct asset *asset = catalog_find(catalog, ASSET_LEVEL, name);
    bool read = !asset->failure || error_set(error, asset->failure_code, "%s", asset->failure);
    if (read) {
        report(asset, as_json);
    }
    catalog_close(catalog);
    files_free(files);
    return read;
}

static bool is_game_folder(const char *folder, struct arena *arena) {
    return disk_is_file(arena_format(arena, "%s/game.lua", folder)) ||
           disk_is_file(arena_format(arena, "%s/game.so", folder));
}

// A level that is in no game yet may refer to files above it: the folder widens until it has them.
static bool run(struct arguments *arguments, struct error *error) {
    struct arena *arena = &arguments->arena;
    const char *path = disk_absolute(arguments->words[0], arena);
    if (!path) {
        return error_system(error, "cannot open %s", arguments->words[0]);
    }
    if (!disk_is_file(path)) {
        return error_set(error, ERROR_NOT_FOUND, "%s is not a file", arguments->words[0]);
    }
    const char *folder = disk_folder_of(path, arena);
    while (!report_within(folder, path, arguments_text(arguments, FLAG_JSON), error)) {
        if (error->code != ERROR_REFUSED || !folder[1] || is_game_folder(folder, arena)) {
            return false;
        }
        folder = disk_folder_of(folder, arena);
    }
    return true;
}

const struct command LEVEL_COMMAND = {
    .name = "level",
    .words = "FILE",
    .summary = "check a level, and report what is in it",
    .details = "FILE is a map from Tiled: .tmx or .tmj. Warnings do not change the exit status.",
    .least_words = 1,
    .most_words = 1,
    .flags = FLAGS,
    .run = run,
};
