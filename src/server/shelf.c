#include "server/shelf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/files.h"
#include "base/secret.h"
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

bool shelf_holds(const char *shelf, const char *path, struct arena *arena) {
    return shelf_owns(shelf, disk_is_folder(path) ? path : disk_folder_of(path, arena));
}

// The files of a copy, by their names there.
struct gathering {
    struct files *all;
    size_t size;
    int count;
    struct arena arena;
};

static bool gather_one(struct gathering *gathering, const struct survey *survey,
                       struct files *files, const char *name, struct error *error) {
    const struct file *file = files_read(files, name, FILE_RULES, error);
    if (!file) {
        return false;
    }
    const char *prefix = survey->prefix ? survey->prefix : "";
    files_provide(gathering->all, arena_format(&gathering->arena, "%s%s", prefix, name),
                  file->content);
    gathering->size += file->content.size;
    return (gathering->size <= SHELF_MAX_GAME_SIZE && ++gathering->count <= SURVEY_MAX_FILES) ||
           error_set(error, ERROR_VALUE, "the game is larger than the limit of %d files or %d MiB",
                     SURVEY_MAX_FILES, SHELF_MAX_GAME_SIZE >> 20);
}

static bool gather(struct gathering *gathering, const struct survey *survey, struct error *error) {
    struct files *files = survey->zipped ? files_mount_zip(survey->root, "game.lua", error)
                                         : files_mount_folder(survey->root, error);
    bool going = files;
    if (going && survey->zipped) {
        for (const char **name = files_list_zip(files, &gathering->arena); going && *name; name++) {
            going =
                !survey_admits(survey, *name) || gather_one(gathering, survey, files, *name, error);
        }
    }
    for (size_t i = 0; going && i < BUFFER_COUNT(&survey->names, const char *); i++) {
        going = gather_one(gathering, survey, files, BUFFER_ITEMS(&survey->names, const char *)[i],
                           error);
    }
    files_free(files);
    return going;
}

void shelf_tally(struct buffer *tally, const char *name, struct span content) {
    struct digest halves[] = {digest_of(name), digest_of_bytes(content.bytes, content.size)};
    struct digest whole = digest_of_bytes(halves, sizeof halves);
    buffer_append(tally, &whole, sizeof whole);
}

static int compare_digests(const void *first, const void *second) {
    return memcmp(first, second, sizeof(struct digest));
}

// No file has an empty name, so that stands for the entry.
void shelf_version(struct buffer *tally, const char *entry, char version[VERSION_SIZE + 1]) {
    char digits[DIGEST_DIGITS + 1];
    shelf_tally(tally, "", span_of(entry ? entry : ""));
    qsort(tally->bytes, BUFFER_COUNT(tally, struct digest), sizeof(struct digest), compare_digests);
    snprintf(version, VERSION_SIZE + 1, "%.*s", VERSION_SIZE,
             digest_spell(digest_of_bytes(tally->bytes, tally->size), digits));
    buffer_free(tally);
}

static void name_version(const struct files *files, const char *entry,
                         char version[VERSION_SIZE + 1]) {
    struct buffer tally = {0};
    for (const struct file *file = files_first(files); file; file = file->next) {
        shelf_tally(&tally, file->name, file->content);
    }
    shelf_version(&tally, entry, version);
}

// Each choice of mods has a copy, and strangers may choose. So copies share the files that they
// have in common, which is safe because none is ever written in place. An author's own are, and may
// lie on the shelf too.
static bool link_to_twin(const struct file *file, const char *path, const char *shelf,
                         const char *const *names) {
    struct buffer twin = {0};
    bool linked = false;
    for (; !linked && *names; names++) {
        twin.size = 0;
        buffer_format(&twin, "%s/%s/%s", shelf, *names, file->name);
        linked = shelf_is_version(*names) && disk_holds(buffer_string(&twin), file->content) &&
                 link(buffer_string(&twin), path) == 0;
    }
    buffer_free(&twin);
    return linked;
}

static bool write_all(const struct files *files, const char *folder, struct arena *arena,
                      struct error *error) {
    const char *shelf = disk_folder_of(folder, arena);
    const char *const *names = disk_list(shelf, arena);
    bool written = disk_make_folder(folder, error);
    for (const struct file *file = files_first(files); written && file; file = file->next) {
        const char *path = arena_format(arena, "%s/%s", folder, file->name);
        written =
            disk_holds(path, file->content) ||
            (disk_make_folder(disk_folder_of(path, arena), error) &&
             (link_to_twin(file, path, shelf, names) || disk_write(path, file->content, error)));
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

bool shelf_store(const char *shelf, const struct load *load, char version[VERSION_SIZE + 1],
                 struct error *error) {
    struct gathering gathering = {.all = files_without_game()};
    struct arena *arena = &gathering.arena;
    bool stored = true;
    for (size_t i = 0; stored && i < load->count; i++) {
        stored = gather(&gathering, &load->surveys[i], error);
    }
    if (stored && load->extra) {
        files_provide(gathering.all, load->extra->name, load->extra->content);
    }
    if (stored) {
        name_version(gathering.all, load->surveys->entry, version);
        stored =
            put_in_place(gathering.all, arena_format(arena, "%s/%s", shelf, version), arena, error);
    }
    files_free(gathering.all);
    arena_free(arena);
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

bool shelf_is_version(const char *text) {
    return starts_with_version(text) && !text[VERSION_SIZE];
}

bool shelf_read_picture(const char *shelf, const char *version, const char *name,
                        struct buffer *out, struct error *error) {
    struct arena arena = {0};
    const char *path = arena_format(&arena, "%s/%s/%s", shelf, version, name);
    bool found = shelf_is_version(version) && assets_media_type(name) &&
                 !strstr(path + strlen(shelf), "/..") && disk_is_file(path);
    bool read =
        found ? disk_read(path, FILES_MAX_FILE_SIZE, out, error)
              : error_set(error, ERROR_NOT_FOUND, "version %s has no picture '%s'", version, name);
    arena_free(&arena);
    return read;
}
