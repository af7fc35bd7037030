#include "runner/game.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/places.h"
#include "base/spelling.h"
#include "base/text.h"
#include "script/addon/host.h"

static const char LUA_ENTRY[] = "game.lua";
static const char NATIVE_ENTRY[] = "game.so";

struct place {
    const char *root; // A folder or a zip.
    const char *entry;
    const char *location;
    bool zipped, bundled;
};

const char *const *game_list_bundled(struct arena *arena) {
    return disk_list(places_shared(arena, "games"), arena);
}

static bool find_entry(struct place *place, struct arena *arena, struct error *error) {
    for (const char *const *name = FRAY_STRINGS(LUA_ENTRY, NATIVE_ENTRY); *name; name++) {
        if (disk_is_file(arena_format(arena, "%s/%s", place->root, *name))) {
            place->entry = *name;
            return true;
        }
    }
    struct spelling spelling = {.typed = LUA_ENTRY};
    spelling_offer_all(&spelling, disk_list(place->root, arena));
    return error_set(error, ERROR_NOT_FOUND, "the folder %s has no %s and no %s; it holds %s",
                     place->root, LUA_ENTRY, NATIVE_ENTRY,
                     spelling.offered[0] ? spelling.offered : "nothing");
}

static bool refuse_name(const char *name, struct arena *arena, struct error *error) {
    if (disk_is_file(name)) {
        return error_set(error, ERROR_USAGE,
                         "%s is no game: expected a folder, or a .lua, .zip or .so file", name);
    }
    if (strchr(name, '/') || strchr(name, '.')) {
        return error_set(error, ERROR_NOT_FOUND, "there is no game at %s", name);
    }
    struct spelling spelling = {.typed = name};
    spelling_offer_all(&spelling, game_list_bundled(arena));
    error_set(error, ERROR_NOT_FOUND, "there is no game called '%s'", name);
    return spelling_advise(&spelling, error);
}

// A bundled name wins over a folder of that name, which is then reached as ./NAME.
static bool locate(const char *name, struct place *place, struct arena *arena,
                   struct error *error) {
    const char *bundled = places_shared(arena, arena_format(arena, "games/%s", name));
    *place = (struct place){.root = name, .location = disk_absolute(name, arena)};
    if (name[0] && name[0] != '.' && !strchr(name, '/') && disk_is_folder(bundled)) {
        *place = (struct place){bundled, .location = arena_string(arena, name), .bundled = true};
    }
    if (disk_is_folder(place->root)) {
        return find_entry(place, arena, error);
    }
    if (disk_is_file(name) && text_ends_with(name, ".zip")) {
        place->zipped = true;
        place->entry = LUA_ENTRY;
        return true;
    }
    if (disk_is_file(name) && (text_ends_with(name, ".lua") || text_ends_with(name, ".so"))) {
        place->root = disk_folder_of(place->location, arena);
        place->entry = disk_name_of(place->location);
        return true;
    }
    return refuse_name(name, arena, error);
}

static struct files *mount(const struct place *place, struct error *error) {
    return place->zipped ? files_mount_zip(place->root, place->entry, error)
                         : files_mount_folder(place->root, error);
}

// A former mount that has gone is no failure, unless a map is then missed.
static struct files *mount_all(const struct place *place, const struct game_request *request,
                               struct error *error) {
    struct files *files = mount(place, error);
    if (files && !files_mount_all(files, request->mounts, error)) {
        files_free(files);
        return NULL;
    }
    const char *const *former = request->former_mounts;
    former = !former && request->savegame ? request->savegame->mounts : former;
    for (; files && former && *former && !(request->mounts && *request->mounts); former++) {
        files_mount_all(files, FRAY_STRINGS(*former), &(struct error){0});
    }
    return files;
}

struct files *game_mount(const struct game_request *request, struct error *error) {
    struct arena arena = {0};
    struct place place;
    struct files *files =
        locate(request->name, &place, &arena, error) ? mount_all(&place, request, error) : NULL;
    arena_free(&arena);
    return files;
}

static bool open_native(struct game *game, const struct place *place, bool trusted,
                        struct error *error) {
    const char *path = arena_format(&game->arena, "%s/%s", place->root, place->entry);
    if (!trusted && !place->bundled) { // Opening a library already runs its code.
        return error_set(error, ERROR_REFUSED,
                         "%s is native code, which can do all that you can; add --trust to run it",
                         path);
    }
    game->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!game->library) {
        return error_set(error, ERROR_GAME, "cannot load %s", dlerror());
    }
    const fray_game *description = dlsym(game->library, "fray_native_game");
    if (!description) {
        return error_set(error, ERROR_GAME, "%s is no Fray game: it has no fray_native_game", path);
    }
    return rules_prepare(&game->rules, description, game->files, error) ||
           error_prefix(error, "%s: ", path);
}

// A saved match goes on under the rules that it began with. Returns whether they have changed.
static bool provide_sources(struct game *game, const struct game_request *request,
                            struct place *place) {
    struct error note;
    struct files *present = mount_all(place, request, &note);
    bool changed = false;
    for (const struct file *saved = request->savegame->sources; saved; saved = saved->next) {
        if (saved->by_hash) {
            continue;
        }
        bool is_entry = saved == request->savegame->sources && files_is_module(saved->name);
        const char *name = is_entry ? place->entry : saved->name;
        const struct file *file = present ? files_read(present, name, FILE_RULES, &note) : NULL;
        file = present && !file ? files_read(present, name, FILE_ASSET, &note) : file;
        changed = changed || !file || file->hash != saved->hash;
        files_provide(game->files, saved->name, saved->content);
        place->entry = is_entry ? saved->name : place->entry;
    }
    files_free(present);
    return changed;
}

static bool check_saved_name(const struct game *game, const struct savegame *savegame,
                             struct error *error) {
    const char *name = game->rules.game->name;
    return strcmp(name, savegame->game_name) == 0 ||
           error_set(error, ERROR_MISMATCH, "the savegame is a match of %s, not of %s",
                     savegame->game_name, name);
}

// Other sources may be another game's. A game that no longer loads gets the benefit of the doubt.
static bool accept_change(const struct game_request *request, struct error *error) {
    static const char WARNING[] =
        "fray: warning: the game has changed since the save; the saved version is used\n";
    struct game *present = game_open(
        &(struct game_request){.name = request->name, .trusted = request->trusted}, error);
    bool accepted = !present || check_saved_name(present, request->savegame, error);
    game_close(present);
    if (accepted) {
        log_write(&request->log, LOG_GAME_SEAT, WARNING, sizeof WARNING - 1);
    }
    return accepted;
}

static bool load(struct game *game, const struct game_request *request, struct error *error) {
    struct place place;
    if (!locate(request->name, &place, &game->arena, error)) {
        return false;
    }
    game->location = place.location;
    game->files = mount_all(&place, request, error);
    if (!game->files ||
        (request->savegame && !savegame_check_levels(request->savegame, game->files, error))) {
        return false;
    }
    if (request->savegame && provide_sources(game, request, &place) &&
        !accept_change(request, error)) {
        return false;
    }
    if (text_ends_with(place.entry, ".so")) {
        return open_native(game, &place, request->trusted, error);
    }
    game->script = script_open(game->files, place.entry, request->log, &game->rules, error);
    return game->script;
}

struct game *game_open(const struct game_request *request, struct error *error) {
    struct game *game = memory_zeroed(sizeof *game);
    if (!load(game, request, error) ||
        (request->savegame && !check_saved_name(game, request->savegame, error))) {
        game_close(game);
        return NULL;
    }
    game->rules.script_host = &LUA_SCRIPT_HOST;
    game->rules.trusted = request->trusted;
    catalog_choose_depot(game->rules.catalog, request->depot);
    return game;
}

void game_close(struct game *game) {
    if (game) {
        rules_free(&game->rules);
        script_free(game->script);
        if (game->library) {
            dlclose(game->library);
        }
        files_free(game->files);
        arena_free(&game->arena);
        free(game);
    }
}
