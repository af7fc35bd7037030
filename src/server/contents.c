#include "server/contents.h"

#include "assets/media.h"
#include "base/disk.h"
#include "base/files_mods.h"
#include "base/files_scripts.h"
#include "base/json.h"
#include "base/string_list.h"
#include "base/text.h"
#include "runner/lineage.h"
#include "schema/declaration_json.h"

#define LIST SURVEY_ADDED "contents.json"

// A copy in the making.
struct packing {
    const char *shelf;
    struct survey surveys[1 + MODS_MAX_COUNT]; // The base's comes first.
    size_t count;
    struct buffer list; // JSON.
    struct arena *arena;
    struct error *error;
};

static const char *path_of(const struct place *place, struct arena *arena) {
    bool is_whole = !place->entry[0] || place->zipped || disk_is_folder(place->location) ||
                    strcmp(place->entry, EXTENSION_MANIFEST) == 0;
    const char *root = disk_absolute(place->root, arena);
    return is_whole || place->bundled ? (root ? root : place->root) : place->location;
}

static const char *const *list_bases(const struct lineage *lineage, struct arena *arena) {
    const char **paths = ARENA_ARRAY(arena, const char *, lineage->count);
    for (size_t i = 1; i < lineage->count && !lineage->places[i].bundled; i++) {
        paths[i - 1] = path_of(&lineage->places[i], arena);
    }
    return paths;
}

// Lists its place in the copy. That ends as its path does, as a mod is named by its folder or file.
static bool add(struct packing *packing, const char *path, const char *folder) {
    struct survey *survey = &packing->surveys[packing->count++];
    const char *name = disk_name_of(path);
    bool surveyed = survey_take_addition(survey, path, packing->shelf, packing->error);
    survey->prefix = arena_format(packing->arena, SURVEY_ADDED "%s/%s/", folder, name);
    json_write_comma(&packing->list);
    json_write_text(&packing->list, arena_format(packing->arena, "%s%s", survey->prefix,
                                                 survey->entry ? name : ""));
    return surveyed || error_prefix(packing->error, "%s: ", name);
}

static bool add_all(struct packing *packing, struct lineage *lineage) {
    struct buffer *list = &packing->list;
    const char *const *locations =
        strings_copy(files_mod_locations(lineage->files), packing->arena);
    bool added = true;
    buffer_text(list, "{\"heirs\":[");
    for (size_t i = 0; added && i + 1 < lineage->count; i++) {
        added = add(packing, path_of(&lineage->places[i], packing->arena),
                    arena_format(packing->arena, "games/%zu", i));
    }
    buffer_text(list, "],\"mods\":[");
    for (const char *const *location = locations; added && *location; location++) {
        if (**location == '/') {
            added = add(packing, *location, "mods");
        } else {
            json_write_comma(list);
            json_write_text(list, *location);
        }
    }
    buffer_byte(list, ']');
    declaration_write_strings(list, "mod_locations", locations);
    json_member_flag(list, "has_bundled_base", lineage_base(lineage)->bundled);
    buffer_byte(list, '}');
    return added;
}

static bool survey_base(struct packing *packing, const char *path, bool trusted) {
    struct survey *survey = &packing->surveys[packing->count++];
    return survey_take(survey, path, packing->shelf, packing->error) &&
           (trusted || !survey->native ||
            error_set(packing->error, ERROR_REFUSED,
                      "the game is native code, which can do all that the server can; "
                      "start the server with --trust to run it"));
}

// A game that is all by itself needs no list, and no lineage, which would read a zip once more.
static bool survey_all(struct packing *packing, struct source_of_copy *source) {
    struct arena *arena = packing->arena;
    const char *game = source->game;
    if (shelf_holds(packing->shelf, game, arena)) {
        return survey_base(packing, game,
                           source->trusted || contents_read(game, arena).has_bundled_base);
    }
    if (!*source->mods && !lineage_extends(game, arena)) {
        return survey_base(packing, game, source->trusted);
    }
    struct lineage lineage;
    bool opened = lineage_open(&lineage, &(struct game_request){game, .mods = source->mods}, arena,
                               packing->error);
    const struct place *base = lineage_base(&lineage);
    source->bases = list_bases(&lineage, arena);
    bool surveyed = opened &&
                    survey_base(packing, path_of(base, arena), source->trusted || base->bundled) &&
                    (!packing->surveys[0].is_copy ||
                     error_set(packing->error, ERROR_REFUSED, "its base is a server's own copy")) &&
                    add_all(packing, &lineage);
    files_free(lineage.files);
    return surveyed;
}

const char *contents_store(struct source_of_copy *source, const char *shelf, struct arena *arena,
                           struct error *error) {
    struct packing packing = {shelf, .arena = arena, .error = error};
    const char *base = NULL;
    char version[VERSION_SIZE + 1];
    if (survey_all(&packing, source)) {
        const char *entry = packing.surveys[0].entry;
        struct file list = {LIST, .content = buffer_span(&packing.list)};
        struct load load = {packing.surveys, packing.count, packing.list.size ? &list : NULL};
        base = shelf_store(shelf, &load, version, error)
                   ? arena_format(arena, "%s/%s%s%s", shelf, version, entry ? "/" : "",
                                  entry ? entry : "")
                   : NULL;
    }
    for (size_t i = 0; i < packing.count; i++) {
        survey_free(&packing.surveys[i]);
    }
    buffer_free(&packing.list);
    return base;
}

// It has room for one more.
static const char **read_paths(const json_t *json, const char *key, const char *copy,
                               struct arena *arena) {
    const json_t *list = json_object_get(json, key);
    const char **paths = ARENA_ARRAY(arena, const char *, json_array_size(list) + 2);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *text = json_string_value(json_array_get(list, i));
        bool is_added = text && strncmp(text, SURVEY_ADDED, strlen(SURVEY_ADDED)) == 0;
        paths[i] = is_added ? arena_format(arena, "%s/%s", copy, text)
                            : arena_string(arena, text ? text : "");
    }
    return paths;
}

struct contents contents_read(const char *base, struct arena *arena) {
    const char *copy = disk_is_folder(base) ? base : disk_folder_of(base, arena);
    json_t *json = json_load_file(arena_format(arena, "%s/" LIST, copy), 0, NULL);
    const char **games = read_paths(json, "heirs", copy, arena);
    games[json_array_size(json_object_get(json, "heirs"))] = base;
    struct contents contents = {
        .copy = copy,
        .games = games,
        .base = base,
        .has_bundled_base = json_is_true(json_object_get(json, "has_bundled_base")),
        .mods = read_paths(json, "mods", copy, arena),
        .mod_locations = read_paths(json, "mod_locations", copy, arena),
    };
    json_decref(json);
    return contents;
}

struct game_request contents_request(const struct contents *contents, bool trusted) {
    return (struct game_request){contents->games[0], trusted, .mods = contents->mods,
                                 .bases = contents->games + 1,
                                 .has_bundled_base = contents->has_bundled_base};
}

bool contents_read_added_medium(const struct contents *contents, const char *name,
                                struct buffer *out) {
    struct game_request request = contents_request(contents, false);
    struct error ignored;
    bool has_additions = contents->games[1] || contents->mods[0];
    struct files *files =
        has_additions && assets_media_type(name) ? game_mount(&request, &ignored) : NULL;
    bool read = files && files_is_from_mod(files, name) && files_load(files, name, out, &ignored);
    files_free(files);
    return read;
}

static bool has_scripts(const char *path) {
    struct files *files = files_without_game();
    bool found = text_ends_with(path, ".lua") ||
                 (files_mount(files, path, &(struct error){0}) && files_mounts_have_scripts(files));
    files_free(files);
    return found;
}

bool contents_add_scripts(const struct contents *contents) {
    bool found = false;
    for (const char *const *heir = contents->games; heir[1]; heir++) {
        found = found || has_scripts(*heir);
    }
    for (const char *const *mod = contents->mods; *mod; mod++) {
        found = found || (**mod == '/' && has_scripts(*mod));
    }
    return found;
}
