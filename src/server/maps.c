#include "server/maps.h"

#include "assets/level_names.h"
#include "base/disk.h"
#include "base/json.h"
#include "base/string_list.h"
#include "base/text.h"
#include "match/options.h"
#include "match/savegame.h"

struct files *maps_open_files(const struct server *server, const struct edition *edition,
                              struct error *error) {
    struct game_request request = contents_request(&edition->contents, false);
    struct files *files = game_mount(&request, error);
    if (files) {
        files_refresh(server->mounted, NULL);
        files_borrow_mounts(files, server->mounted);
    }
    return files;
}

void maps_write_member(struct buffer *out, const struct server *server,
                       const struct edition *edition) {
    struct arena arena = {0};
    struct files *files = map_option_place(&edition->rules) >= 0
                              ? maps_open_files(server, edition, &(struct error){0})
                              : NULL;
    buffer_text(out, ",\"maps\":[");
    for (const char *const *name = files ? level_list(files, &arena) : NULL; name && *name;
         name++) {
        json_write_comma(out);
        json_write_text(out, *name);
    }
    buffer_byte(out, ']');
    files_free(files);
    arena_free(&arena);
}

bool maps_settle(const struct server *server, const struct edition *edition, const char **options,
                 bool by_host, struct arena *arena, struct map_choice *choice,
                 struct error *error) {
    const struct rules *rules = &edition->rules;
    *choice = (struct map_choice){0};
    if (map_option_place(rules) < 0) {
        return true;
    }
    fray_value values;
    struct files *files = maps_open_files(server, edition, error);
    bool settled = files && options_from_json(rules, *options, arena, &values, error) &&
                   map_option_settle(rules, files, &values, by_host, arena, choice, error);
    if (settled) {
        *options = options_to_json(rules, &values, arena);
    }
    files_free(files);
    return settled;
}

bool maps_check_name(const struct server *server, const struct edition *edition, const char *name,
                     struct error *error) {
    const struct rules *rules = &edition->rules;
    struct arena arena = {0};
    struct files *files = maps_open_files(server, edition, error);
    bool known =
        files && (map_option_place(rules) < 0 ||
                  map_option_check(rules, files, name, &arena, &(struct map_choice){0}, error));
    files_free(files);
    arena_free(&arena);
    return known;
}

bool maps_check_file(const struct server *server, const struct edition *edition, const char *name,
                     struct error *error) {
    if (map_option_is_path(name)) {
        return error_set(error, ERROR_VALUE, "expected a map's name, and not a path");
    }
    struct files *files = maps_open_files(server, edition, error);
    bool known = files && level_find_file(files, name, error);
    if (files && !known) {
        error->code = ERROR_VALUE;
    }
    files_free(files);
    return known;
}

// A path that was given as the option is the last mount, and ends with the level's name.
static const char *find_saved_path(struct span file, const char *name, struct arena *arena) {
    struct savegame savegame;
    const char *last = NULL;
    if (savegame_decode(&savegame, file, arena, &(struct error){0})) {
        for (const char *const *path = savegame.mounts; *path; path++) {
            last = *path;
        }
    }
    return last && *name && text_ends_with(last, name) && disk_is_file(last) ? last : NULL;
}

bool maps_settle_saved(const struct server *server, const struct edition *edition,
                       const char **options, struct span savegame, struct arena *arena,
                       struct map_choice *choice, struct error *error) {
    const struct rules *rules = &edition->rules;
    int place = map_option_place(rules);
    fray_value values;
    const fray_value *map = place >= 0 && options_from_json(rules, *options, arena, &values, error)
                                ? &values.items[place]
                                : NULL;
    const char *path =
        map && map->kind == FRAY_STRING ? find_saved_path(savegame, map->text, arena) : NULL;
    if (path) {
        *choice = (struct map_choice){files_is_spatial(path) ? map->text : NULL, path};
        return true;
    }
    return maps_settle(server, edition, options, false, arena, choice, error);
}

const char *const *maps_add_mounts(const struct server *server, const char *const *arguments,
                                   const char *path, struct arena *arena) {
    const char *const *mounts = strings_with(files_mount_paths(server->mounted), path, arena);
    const char *const *all = strings_copy(arguments, arena);
    for (; *mounts; mounts++) {
        all = strings_with(all, arena_format(arena, "--mount=%s", *mounts), arena);
    }
    return all;
}
