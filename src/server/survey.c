#include "server/survey.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/disk.h"
#include "base/files_mods.h"
#include "base/hash.h"
#include "base/string_list.h"
#include "base/text.h"
#include "fray/game.h"
#include "replay/assets.h"
#include "server/shelf.h"

// The longest tick of a disk's clock: the kernel's, or that of a disk that keeps no fractions.
static const int64_t FINE_TICK = 25 * CLOCK_MILLISECOND;
static const int64_t COARSE_TICK = 2 * CLOCK_SECOND;

enum {
    ADDED_DEPTH = 4 // Of the deepest prefix in a copy.
};

static bool holds(const char *folder, const char *name, struct arena *arena) {
    return disk_is_file(arena_format(arena, "%s/%s", folder, name));
}

static bool has_code(const char *path, struct arena *arena) {
    return holds(path, "game.lua", arena) || holds(path, "game.so", arena);
}

static bool is_game_folder(const char *path, struct arena *arena) {
    return has_code(path, arena) || holds(path, EXTENSION_MANIFEST, arena);
}

static bool is_game_file(const char *path) {
    return (text_ends_with(path, ".lua") || text_ends_with(path, ".zip") ||
            text_ends_with(path, ".so")) &&
           disk_is_file(path);
}

static bool is_entry(const char *path) {
    return strings_include(FRAY_STRINGS("game.lua", "game.so", EXTENSION_MANIFEST),
                           disk_name_of(path));
}

const char *survey_locate(const char *typed, struct arena *arena, struct error *error) {
    const char *path = disk_absolute(typed, arena);
    if (!path) {
        error_system(error, "cannot open %s", typed);
    } else if (!disk_is_folder(path) && !is_game_file(path) && !is_entry(path)) {
        error_set(error, ERROR_USAGE,
                  "%s is no game: expected a folder, or a .lua, .zip or .so file", typed);
        return NULL;
    }
    const char *name = disk_name_of(typed);
    const char *folder = disk_absolute(disk_folder_of(typed, arena), arena);
    return path && folder && name[0] && name[0] != '.' ? arena_format(arena, "%s/%s", folder, name)
                                                       : path;
}

static bool add_origin(const char *path, const char *shelf, struct arena *arena,
                       struct buffer *origins) {
    bool is_file = is_game_file(path);
    const char *absolute = disk_absolute(path, arena);
    if (!absolute || shelf_owns(shelf, absolute) || !(is_file || is_game_folder(path, arena))) {
        return false;
    }
    char *name = arena_string(arena, disk_name_of(path));
    if (is_file) {
        *strrchr(name, '.') = '\0';
    }
    text_mend(name, strlen(name));
    buffer_append(origins, &(struct origin){.name = name, .path = absolute}, sizeof(struct origin));
    return true;
}

void survey_games(const char *path, const char *shelf, struct arena *arena,
                  struct buffer *origins) {
    if (is_entry(path)) {
        add_origin(disk_folder_of(path, arena), shelf, arena, origins);
    } else if (!add_origin(path, shelf, arena, origins)) {
        for (const char *const *name = disk_list(path, arena); *name; name++) {
            add_origin(arena_format(arena, "%s/%s", path, *name), shelf, arena, origins);
        }
    }
}

// Only a native game reads files of other kinds, with fray_file.
bool survey_admits(const struct survey *survey, const char *name) {
    if (name[0] == '.' || name[0] == '/' || strstr(name, "/.") || !*disk_name_of(name)) {
        return false;
    }
    if (strncmp(name, SURVEY_ADDED, strlen(SURVEY_ADDED)) == 0) {
        return survey->is_copy;
    }
    if (text_ends_with(name, ".zip") || text_ends_with(name, ".pk3")) {
        return survey->native || strncmp(name, "mods/", strlen("mods/")) == 0;
    }
    static const char *const ENDINGS[] = {
        ".lua", ".ts",  ".json", ".tmx",    ".tmj", ".tsx", ".tsj", ".tx",  ".tj",  ".map",
        ".bsp", ".wad", ".lmp",  ".shader", ".mdl", ".obj", ".mtl", ".txt", ".csv", NULL};
    for (const char *const *ending = ENDINGS; *ending; ending++) {
        if (text_ends_with(name, *ending)) {
            return true;
        }
    }
    return survey->native || assets_media_type(name) ||
           (text_ends_with(name, ".md") && !strchr(name, '/'));
}

struct walk {
    struct survey *survey;
    const char *shelf;
    struct timespec now;
    int seen;
    struct error *error;
};

static void add_to_stamp(struct walk *walk, const char *name, const struct stat *status) {
    struct survey *survey = walk->survey;
    struct timespec changed = status->st_ctim;
    int64_t marks[] = {(int64_t)status->st_ino, status->st_size, status->st_mtim.tv_sec,
                       status->st_mtim.tv_nsec, changed.tv_sec,  changed.tv_nsec};
    survey->stamp = hash_more(survey->stamp, name, strlen(name));
    survey->stamp = hash_more(survey->stamp, marks, sizeof marks);

    int64_t seconds = walk->now.tv_sec - changed.tv_sec;
    bool recent = llabs(seconds) <= COARSE_TICK / CLOCK_SECOND &&
                  llabs(seconds * CLOCK_SECOND + walk->now.tv_nsec - changed.tv_nsec) <=
                      (changed.tv_nsec ? FINE_TICK : COARSE_TICK);
    survey->settled = survey->settled && !recent;
}

static bool add_file(struct walk *walk, const char *name, const struct stat *status) {
    struct buffer *names = &walk->survey->names;
    add_to_stamp(walk, name, status);
    buffer_append(names, &name, sizeof name);
    return BUFFER_COUNT(names, const char *) <= SURVEY_MAX_FILES ||
           error_set(walk->error, ERROR_VALUE, "the game has more than the limit of %d files",
                     SURVEY_MAX_FILES);
}

// The games that lie beside a lone file are not part of it.
static bool is_foreign(const struct walk *walk, const char *folder) {
    struct arena *arena = &walk->survey->arena;
    return strcmp(disk_name_of(folder), "node_modules") == 0 || strcmp(folder, walk->shelf) == 0 ||
           strcmp(folder, disk_folder_of(walk->shelf, arena)) == 0 ||
           shelf_owns(walk->shelf, folder) ||
           (walk->survey->entry && !walk->survey->is_copy && is_game_folder(folder, arena));
}

// Where a name in a folder really is. NULL if it leads out of the root, or around in a circle.
static const char *look_up(const struct walk *walk, const char *parent, const char *name,
                           struct stat *status) {
    struct survey *survey = walk->survey;
    const char *path = arena_format(&survey->arena, "%s/%s", parent, name);
    if (lstat(path, status) != 0) {
        return NULL;
    }
    if (!S_ISLNK(status->st_mode)) {
        return path;
    }
    const char *target = disk_absolute(path, &survey->arena);
    bool inside = target && disk_is_within(target, survey->root) &&
                  !strstr(target + strlen(survey->root), "/.") && !disk_is_within(parent, target);
    return inside && stat(target, status) == 0 ? target : NULL;
}

static bool walk_folder(struct walk *walk, const char *folder, const char *prefix, int depth) {
    struct arena *arena = &walk->survey->arena;
    bool going = true;
    for (const char *const *inner = disk_list(folder, arena); going && *inner; inner++) {
        if (++walk->seen > SURVEY_MAX_SEEN) {
            return error_set(walk->error, ERROR_VALUE,
                             "the game's folder holds more than the limit of %d files and folders; "
                             "give the game a folder of its own",
                             SURVEY_MAX_SEEN);
        }
        struct stat status;
        const char *path = look_up(walk, folder, *inner, &status);
        const char *name = arena_format(arena, "%s%s", prefix, *inner);
        if (path && S_ISREG(status.st_mode) && survey_admits(walk->survey, name)) {
            going = add_file(walk, name, &status);
        } else if (path && S_ISDIR(status.st_mode) && depth < SURVEY_MAX_DEPTH &&
                   !is_foreign(walk, path)) {
            going = walk_folder(walk, path, arena_format(arena, "%s/", name), depth + 1);
        }
    }
    return going;
}

bool survey_take(struct survey *survey, const char *path, const char *shelf, struct error *error) {
    *survey = (struct survey){.root = path, .settled = true};
    struct walk walk = {.survey = survey, .shelf = shelf, .error = error};
    clock_gettime(CLOCK_REALTIME, &walk.now);
    struct stat status;
    if (stat(path, &status) != 0) {
        return error_system(error, "cannot read %s", disk_name_of(path));
    }
    survey->is_copy = shelf_holds(shelf, path, &survey->arena);
    if (S_ISDIR(status.st_mode) && !has_code(path, &survey->arena)) {
        return walk_folder(&walk, path, "", 0);
    }
    if (S_ISDIR(status.st_mode)) {
        survey->native = !holds(path, "game.lua", &survey->arena);
        const char *entry = survey->native ? "game.so" : "game.lua";
        if (!look_up(&walk, path, entry, &status)) {
            return error_set(error, ERROR_REFUSED, "'%s' is a link out of the game's folder",
                             entry);
        }
    } else if (text_ends_with(path, ".zip")) {
        survey->zipped = true;
        add_to_stamp(&walk, "", &status);
        return true;
    } else {
        survey->root = disk_folder_of(path, &survey->arena);
        survey->entry = disk_name_of(path);
        survey->native = text_ends_with(path, ".so");
    }
    return walk_folder(&walk, survey->root, "", survey->is_copy ? -ADDED_DEPTH : 0);
}

bool survey_take_addition(struct survey *survey, const char *path, const char *shelf,
                          struct error *error) {
    if (!disk_is_file(path)) {
        return survey_take(survey, path, shelf, error);
    }
    *survey = (struct survey){.entry = disk_name_of(path), .settled = true};
    struct arena *arena = &survey->arena;
    struct walk walk = {.survey = survey, .shelf = shelf, .error = error};
    clock_gettime(CLOCK_REALTIME, &walk.now);
    survey->root = disk_folder_of(path, arena);
    bool is_script = text_ends_with(path, ".lua");
    bool going = true;
    for (const char *const *name = disk_list(survey->root, arena); going && *name; name++) {
        struct stat status;
        if ((is_script ? text_ends_with(*name, ".lua") : strcmp(*name, survey->entry) == 0) &&
            look_up(&walk, survey->root, *name, &status) && S_ISREG(status.st_mode)) {
            going = add_file(&walk, *name, &status);
        }
    }
    return going;
}

void survey_free(struct survey *survey) {
    buffer_free(&survey->names);
    arena_free(&survey->arena);
}
