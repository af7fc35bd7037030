#include "server/shelf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/files.h"
#include "base/hash.h"
#include "replay/assets.h"

static const char DRAFT[] = ".draft-"; // Between a version and the number of a process.

static bool starts_with_version(const char *name) {
    return strspn(name, "0123456789abcdef") == VERSION_SIZE;
}

bool shelf_owns(const char *shelf, const char *path) {
    const char *name = disk_name_of(path);
    return disk_is_within(path, shelf) && name == path + strlen(shelf) + 1 &&
           starts_with_version(name) &&
           (!name[VERSION_SIZE] || strncmp(name + VERSION_SIZE, DRAFT, strlen(DRAFT)) == 0);
}

// Counts a file against the limits, once it has been read.
struct weight {
    size_t size;
    int count;
};

static bool read_one(struct files *files, const char *name, struct weight *weight,
                     struct error *error) {
    const struct file *file = files_read(files, name, FILE_RULES, error);
    if (!file) {
        return false;
    }
    weight->size += file->content.size;
    return (weight->size <= SHELF_MAX_GAME_SIZE && ++weight->count <= SURVEY_MAX_FILES) ||
           error_set(error, ERROR_VALUE, "the game is larger than the limit of %d files or %d MiB",
                     SURVEY_MAX_FILES, SHELF_MAX_GAME_SIZE >> 20);
}

static bool read_all(struct files *files, const struct survey *survey, struct arena *arena,
                     struct error *error) {
    struct weight weight = {0};
    if (survey->zipped) {
        for (const char **name = files_list_zip(files, arena); *name; name++) {
            if (survey_admits(survey, *name) && !read_one(files, *name, &weight, error)) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < BUFFER_COUNT(&survey->names, const char *); i++) {
        if (!read_one(files, BUFFER_ITEMS(&survey->names, const char *)[i], &weight, error)) {
            return false;
        }
    }
    return true;
}

// Lone files in one folder are different games with the same files, so the entry counts too. The
// files' order does not, so that a zip and its copy on the shelf have one version.
static uint64_t hash_all(const struct files *files, const char *entry) {
    uint64_t sum = entry ? hash_bytes(entry, strlen(entry)) : 0;
    for (const struct file *file = files_first(files); file; file = file->next) {
        sum += hash_more(file->hash, file->name, strlen(file->name));
    }
    return sum;
}

static bool write_all(const struct files *files, const char *folder, struct arena *arena,
                      struct error *error) {
    bool written = disk_make_folder(folder, error);
    for (const struct file *file = files_first(files); written && file; file = file->next) {
        const char *path = arena_format(arena, "%s/%s", folder, file->name);
        written = disk_holds(path, file->content) ||
                  (disk_make_folder(disk_folder_of(path, arena), error) &&
                   disk_write(path, file->content, error));
    }
    return written;
}

// A copy that is there already is mended, as a power cut may have left it with holes.
static bool put_in_place(const struct files *files, const char *copy, struct arena *arena,
                         struct error *error) {
    if (disk_is_folder(copy)) {
        return write_all(files, copy, arena, error);
    }
    const char *draft = arena_format(arena, "%s%s%d", copy, DRAFT, getpid());
    bool placed = write_all(files, draft, arena, error) &&
                  (rename(draft, copy) == 0 || disk_is_folder(copy) ||
                   error_system(error, "cannot write %s", copy));
    disk_remove(draft);
    return placed;
}

bool shelf_store(const char *shelf, const struct survey *survey, char version[VERSION_SIZE + 1],
                 struct error *error) {
    struct arena arena = {0};
    struct files *files = survey->zipped ? files_mount_zip(survey->root, "game.lua", error)
                                         : files_mount_folder(survey->root, error);
    bool stored = files && read_all(files, survey, &arena, error);
    if (stored) {
        snprintf(version, VERSION_SIZE + 1, HASH_FORMAT, hash_all(files, survey->entry));
        stored = put_in_place(files, arena_format(&arena, "%s/%s", shelf, version), &arena, error);
    }
    files_free(files);
    arena_free(&arena);
    return stored;
}

void shelf_sweep(const char *shelf, bool (*is_wanted)(void *data, const char *version),
                 void *data) {
    struct arena arena = {0};
    for (const char *const *name = disk_list(shelf, &arena); *name; name++) {
        const char *path = arena_format(&arena, "%s/%s", shelf, *name);
        if (shelf_owns(shelf, path) && ((*name)[VERSION_SIZE] || !is_wanted(data, *name))) {
            disk_remove(path);
        }
    }
    arena_free(&arena);
}

bool shelf_read_picture(const char *shelf, const char *version, const char *name,
                        struct buffer *out, struct error *error) {
    struct arena arena = {0};
    const char *path = arena_format(&arena, "%s/%s/%s", shelf, version, name);
    bool found = starts_with_version(version) && !version[VERSION_SIZE] &&
                 assets_media_type(name) && !strstr(path + strlen(shelf), "/..") &&
                 disk_is_file(path);
    bool read =
        found ? disk_read(path, FILES_MAX_FILE_SIZE, out, error)
              : error_set(error, ERROR_NOT_FOUND, "version %s has no picture '%s'", version, name);
    arena_free(&arena);
    return read;
}
