// Where the library's games are.
#include "server/library_private.h"

#include "base/disk.h"
#include "base/places.h"
#include "base/string_list.h"

static bool make_shelf(struct library *library, struct error *error) {
    struct arena *arena = &library->arena;
    const char *shelf = arena_format(arena, "%s/games", library->server->settings.data_folder);
    if (!disk_make_folder(shelf, error)) {
        return false;
    }
    library->shelf = disk_absolute(shelf, arena);
    return library->shelf || error_system(error, "cannot open %s", shelf);
}

static void find_bundled(struct library *library) {
    survey_games(places_shared(&library->arena, "games"), library->shelf, &library->arena,
                 &library->bundled);
    for (size_t i = 0; i < BUFFER_COUNT(&library->bundled, struct origin); i++) {
        BUFFER_ITEMS(&library->bundled, struct origin)[i].bundled = true;
    }
}

// Also gives the first one's name.
static size_t count_games(struct library *library, const char *folder, const char **name) {
    struct buffer origins = {0};
    survey_games(folder, library->shelf, &library->arena, &origins);
    size_t count = BUFFER_COUNT(&origins, struct origin);
    *name = count > 0 ? BUFFER_ITEMS(&origins, struct origin)->name : NULL;
    buffer_free(&origins);
    return count;
}

static bool is_path(const struct library *library, const char *typed) {
    for (size_t i = 0; i < BUFFER_COUNT(&library->bundled, struct origin); i++) {
        if (strcmp(BUFFER_ITEMS(&library->bundled, struct origin)[i].name, typed) == 0) {
            return false;
        }
    }
    return strchr(typed, '/') || disk_is_file(typed) || disk_is_folder(typed);
}

// A game that is given by its path is offered too, and its name replaces the path.
static bool add_game(struct library *library, const char **game, const char ***next,
                     struct error *error) {
    const char *typed = *game;
    if (!is_path(library, typed)) {
        return true;
    }
    const char *path = survey_locate(typed, &library->arena, error);
    *(*next)++ = path;
    return path && (count_games(library, path, game) == 1 ||
                    error_set(error, ERROR_USAGE, "%s is no game: it has no game.lua", typed));
}

// Of games with one name the first stands, so the uploaded one comes first.
static bool add_contest(struct library *library, const char ***next, struct error *error) {
    struct arena *arena = &library->arena;
    *(*next)++ = arena_format(arena, "%s/" LIBRARY_UPLOADED, disk_folder_of(library->shelf, arena));
    library->contest_name = library->server->settings.contest;
    return add_game(library, &library->contest_name, next, error) ||
           error_prefix(error, "--contest: ");
}

// Games may be put in an empty one later, but more likely it is the wrong folder.
static bool add_folder(struct library *library, const char *typed, const char ***next,
                       struct error *error) {
    const char *folder = survey_locate(typed, &library->arena, error);
    const char *name;
    *(*next)++ = folder;
    if (folder && count_games(library, folder, &name) == 0) {
        server_log(library->server,
                   "%s holds no game yet: no game.lua, game.so or game.json, no folder with one, "
                   "and no .lua or .zip file",
                   folder);
    }
    return folder || error_prefix(error, "--games: ");
}

bool library_find_places(struct library *library, struct error *error) {
    const struct server_settings *settings = &library->server->settings;
    size_t count = strings_count(settings->game_folders);
    const char **next = library->folders =
        ARENA_ARRAY(&library->arena, const char *, count + (size_t)settings->wish_count + 3);
    if (!make_shelf(library, error)) {
        return false;
    }
    find_bundled(library);
    bool found = !settings->contest || add_contest(library, &next, error);
    for (int i = 0; found && i < settings->wish_count; i++) {
        found = add_game(library, &settings->wishes[i].game, &next, error) ||
                error_prefix(error, "--room: ");
    }
    for (size_t i = 0; found && i < count; i++) {
        found = add_folder(library, settings->game_folders[i], &next, error);
    }
    return found;
}

const char *library_shelf(const struct library *library) {
    return library->shelf;
}

const char *library_contest_name(const struct library *library) {
    return library->contest_name;
}
