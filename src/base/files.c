#include "base/files_private.h"

#include <stdlib.h>

#include "base/accents.h"
#include "base/disk.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/spelling.h"
#include "base/text.h"

static struct files *files_of(struct volume *own) {
    if (!own) {
        return NULL;
    }
    struct files *files = memory_zeroed(sizeof *files);
    files->own = own;
    files->mounts = ARENA_ARRAY(&files->arena, struct mount, 1);
    files->mounts->volume = own;
    return files;
}

struct files *files_mount_folder(const char *path, struct error *error) {
    return files_of(volume_of_folder(path, error));
}

struct files *files_without_game(void) {
    return files_of(volume_of_archive(NULL, ""));
}

struct files *files_mount_zip(const char *path, const char *landmark, struct error *error) {
    struct archive *archive = archive_open_whole(path, FILES_MAX_ZIP_SIZE, error);
    struct arena scratch = {0};
    const char *root = archive ? volume_find_root(archive, landmark, &scratch) : NULL;
    struct files *files = root ? files_of(volume_of_archive(archive, root)) : NULL;
    if (archive && !root) {
        error_set(error, ERROR_NOT_FOUND, "%s holds no %s", path, landmark);
        archive_close(archive);
    }
    arena_free(&scratch);
    return files;
}

const char **files_list_zip(const struct files *files, struct arena *arena) {
    struct buffer found = {0};
    volume_list_zip(files->own, &found);
    const char **names = ARENA_ARRAY(arena, const char *, BUFFER_COUNT(&found, const char *) + 1);
    for (size_t i = 0; i < BUFFER_COUNT(&found, const char *); i++) {
        names[i] = arena_string(arena, BUFFER_ITEMS(&found, const char *)[i]);
    }
    buffer_free(&found);
    return names;
}

void files_free(struct files *files) {
    if (files) {
        for (const struct mount *mount = files->mounts; mount != files->borrowed;
             mount = mount->next) {
            volume_free(mount->volume);
            volume_free(mount->original);
        }
        buffer_free(&files->paths);
        arena_free(&files->arena);
        free(files);
    }
}

static struct file *keep(struct files *files, const char *name, enum file_use use,
                         struct span content) {
    struct file *file = ARENA_ARRAY(&files->arena, struct file, 1);
    const char *copy = arena_copy(&files->arena, content.bytes, content.size);
    *file = (struct file){
        .name = arena_string(&files->arena, name),
        .use = use,
        .content = {(const uint8_t *)copy, content.size},
        .hash = hash_bytes(copy, content.size),
    };
    if (files->last) {
        files->last->next = file;
    } else {
        files->first = file;
    }
    files->last = file;
    names_add(&files->earliest, file->name, file, &files->arena);
    return file;
}

void files_provide(struct files *files, const char *name, struct span content) {
    keep(files, name, FILE_RULES, content);
}

const struct file *files_provide_asset(struct files *files, const char *name, struct span content) {
    const struct file *file = files_find(files, name, FILE_ASSET);
    if (file) {
        return file;
    }
    struct file *made = keep(files, name, FILE_ASSET, content);
    made->foreign = true;
    return made;
}

bool files_is_noted(const struct files *files, const char *name) {
    const struct file *file = names_find(&files->earliest, name);
    while (file && !(file->by_hash && strcmp(file->name, name) == 0)) {
        file = file->next;
    }
    return file;
}

void files_note(struct files *files, const struct file *file) {
    if (!files_is_noted(files, file->name)) {
        struct file *noted = keep(files, file->name, FILE_RULES, span_of(""));
        noted->hash = file->hash;
        noted->by_hash = true;
    }
}

static bool leaves_root(const char *name) {
    return name[0] == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../") ||
           strcmp(disk_name_of(name), "..") == 0;
}

const struct file *files_find(const struct files *files, const char *name, enum file_use use) {
    const struct file *file = names_find(&files->earliest, name);
    while (file && (file->use != use || file->by_hash || strcmp(file->name, name) != 0)) {
        file = file->next;
    }
    return file;
}

static bool owns_exactly(const struct files *files, const char *name) {
    const char *folder = volume_folder(files->own);
    if (!folder) {
        const char *spelling = volume_find(files->own, name);
        return spelling && strcmp(spelling, name) == 0;
    }
    struct arena scratch = {0};
    bool found = disk_is_file(arena_format(&scratch, "%s/%s", folder, name));
    arena_free(&scratch);
    return found;
}

// The game's own files count only in their own letter case, so that it runs alike on every system.
// Returns how the name is stored, or NULL.
static const char *find_own(const struct files *files, const char *name, struct arena *arena) {
    if (owns_exactly(files, name)) {
        return name;
    }
    const char *other = accents_respell(name, arena);
    return other != name && owns_exactly(files, other) ? other : NULL;
}

static bool owns(const struct files *files, const char *name) {
    struct arena scratch = {0};
    bool found = find_own(files, name, &scratch);
    arena_free(&scratch);
    return found;
}

// The mounted volume that supplies an asset in the place of the game, or NULL.
static struct volume *supplier_of(const struct files *files, const char **name) {
    const char *spelling;
    struct volume *volume = files->mounts->next ? files_locate(files, *name, &spelling) : NULL;
    if (!volume || volume == files->own) {
        return NULL;
    }
    *name = spelling;
    return volume;
}

bool files_has(const struct files *files, const char *name) {
    return !leaves_root(name) &&
           (files_find(files, name, FILE_RULES) || files_find(files, name, FILE_ASSET) ||
            (files_is_added(name) ? files_locate_added(files, &name) != NULL
                                  : owns(files, name) || supplier_of(files, &name)));
}

static bool refuse_missing(const struct files *files, const char *name, struct error *error) {
    struct arena scratch = {0};
    const char *own = disk_name_of(name);
    struct spelling spelling = {.typed = own};
    const char *folder = own > name ? disk_folder_of(name, &scratch) : "";
    for (const char *const *other = files_list(files, folder, "", &scratch); *other; other++) {
        spelling_offer(&spelling, disk_name_of(*other));
    }
    const char *respelled = files_spelling(files, name);
    error_set(error, ERROR_NOT_FOUND, "the game has no file '%s'", name);
    if (respelled && strcmp(disk_name_of(respelled), own) == 0) {
        error_append(error,
                     strcmp(respelled, name) == 0 ? "; '%s' is only in a mount"
                                                  : "; did you mean '%s'?",
                     respelled);
    } else if (spelling.nearest[0]) {
        spelling_advise(&spelling, error);
    }
    arena_free(&scratch);
    return false;
}

static bool load(struct files *files, const char *name, enum file_use use, struct buffer *out,
                 struct error *error) {
    if (leaves_root(name)) {
        return error_set(error, ERROR_REFUSED, "'%s' is outside the game's folder", name);
    }
    if (files_is_added(name) && use == FILE_RULES) {
        struct volume *volume = files_locate_added(files, &name);
        if (files->withholds_scripts && volume && volume != files->own &&
            !files_is_mod(files, volume)) {
            return error_set(error, ERROR_REFUSED,
                             "%s is newer than this match, which shares its process", name);
        }
        return volume ? volume_read(volume, name, out, error)
                      : error_set(error, ERROR_NOT_FOUND, "there is no file %s", files_title(name));
    }
    struct volume *supplier = use == FILE_ASSET ? supplier_of(files, &name) : NULL;
    if (supplier) {
        return volume_read(supplier, name, out, error);
    }
    const char *stored = find_own(files, name, &files->arena);
    if (!stored) {
        return refuse_missing(files, name, error);
    }
    bool read = volume_read(files->own, stored, out, error);
    if (!read && error->code == ERROR_NOT_FOUND) {
        error_set(error, ERROR_REFUSED, "'%s' is a link out of the game's folder", name);
    }
    return read;
}

bool files_load(struct files *files, const char *name, struct buffer *out, struct error *error) {
    const char *spelling = files_spelling(files, name);
    bool loaded = load(files, spelling ? spelling : name, FILE_ASSET, out, error);
    buffer_string(out);
    return loaded;
}

const struct file *files_read(struct files *files, const char *name, enum file_use use,
                              struct error *error) {
    const struct file *file = files_find(files, name, use);
    struct buffer content = {0};
    if (!file && load(files, name, use, &content, error)) {
        if (text_ends_with(name, ".lua") || text_ends_with(name, ".json")) {
            text_normalize(&content);
            text_from_latin1(&content);
        }
        struct file *kept = keep(files, name, use, buffer_span(&content));
        kept->foreign = use == FILE_ASSET && supplier_of(files, &name);
        file = kept;
    }
    buffer_free(&content);
    return file;
}

const struct file *files_first(const struct files *files) {
    return files->first;
}
