#include "base/files.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>

#include "base/disk.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/spelling.h"
#include "base/text.h"

struct files {
    struct arena arena;
    const char *root;        // An absolute folder, or the prefix of the names inside the zip.
    zip_t *zip;              // NULL for a folder.
    struct buffer zip_bytes; // In memory, because forked workers would share a file's position.
    struct file *first, *last;
};

struct files *files_mount_folder(const char *path, struct error *error) {
    struct files *files = memory_zeroed(sizeof *files);
    files->root = disk_absolute(path, &files->arena);
    if (!files->root) {
        error_system(error, "cannot open %s", path);
        files_free(files);
        return NULL;
    }
    return files;
}

// Some Windows tools write backslashes into a zip's names.
static const char *entry_name(const struct files *files, zip_int64_t index, struct arena *arena) {
    const char *stored = zip_get_name(files->zip, (zip_uint64_t)index, ZIP_FL_ENC_GUESS);
    char *name = arena_string(arena, stored ? stored : "");
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return name;
}

static bool find_zip_root(struct files *files, const char *landmark) {
    for (zip_int64_t i = 0; i < zip_get_num_entries(files->zip, 0); i++) {
        const char *name = entry_name(files, i, &files->arena);
        size_t prefix = (size_t)(disk_name_of(name) - name);
        if (strcmp(name + prefix, landmark) == 0 &&
            (!files->root || prefix < strlen(files->root))) {
            files->root = arena_copy(&files->arena, name, prefix);
        }
    }
    return files->root;
}

static bool open_zip(struct files *files, const char *path, struct error *error) {
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *source =
        zip_source_buffer_create(files->zip_bytes.bytes, files->zip_bytes.size, 0, &cause);
    files->zip = source ? zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL;
    if (!files->zip) {
        error_set(error, ERROR_DAMAGED, "cannot open %s: %s", path, zip_error_strerror(&cause));
        zip_source_free(source);
    }
    zip_error_fini(&cause);
    return files->zip;
}

struct files *files_mount_zip(const char *path, const char *landmark, struct error *error) {
    struct files *files = memory_zeroed(sizeof *files);
    bool mounted = disk_read(path, FILES_MAX_ZIP_SIZE, &files->zip_bytes, error) &&
                   open_zip(files, path, error) &&
                   (find_zip_root(files, landmark) ||
                    error_set(error, ERROR_NOT_FOUND, "%s holds no %s", path, landmark));
    if (!mounted) {
        files_free(files);
        return NULL;
    }
    return files;
}

const char **files_list_zip(const struct files *files, struct arena *arena) {
    zip_int64_t entry_count = zip_get_num_entries(files->zip, 0);
    const char **names = ARENA_ARRAY(arena, const char *, (size_t)entry_count + 1);
    size_t prefix = strlen(files->root);
    size_t count = 0;
    for (zip_int64_t i = 0; i < entry_count; i++) {
        const char *name = entry_name(files, i, arena);
        if (strncmp(name, files->root, prefix) == 0) {
            names[count++] = name + prefix;
        }
    }
    return names;
}

void files_free(struct files *files) {
    if (files) {
        if (files->zip) {
            zip_discard(files->zip);
        }
        buffer_free(&files->zip_bytes);
        arena_free(&files->arena);
        free(files);
    }
}

static bool missing(const char *name, const struct spelling *spelling, struct error *error) {
    error_set(error, ERROR_NOT_FOUND, "the game has no file '%s'", name);
    return spelling->nearest[0] && spelling_advise(spelling, error);
}

static bool unpack_entry(zip_t *zip, zip_int64_t index, const char *name, struct buffer *out,
                         struct error *error) {
    enum {
        PIECE = 1 << 16
    };
    zip_file_t *entry = zip_fopen_index(zip, (zip_uint64_t)index, 0);
    if (!entry) {
        return error_set(error, ERROR_DAMAGED, "cannot unpack %s: %s", name, zip_strerror(zip));
    }
    zip_int64_t size;
    do {
        size = zip_fread(entry, buffer_reserve(out, PIECE), PIECE);
        out->size += size > 0 ? (size_t)size : 0;
    } while (size > 0 && out->size <= FILES_MAX_FILE_SIZE);
    if (size != 0) {
        error_set(error, ERROR_DAMAGED, "cannot unpack %s: %s", name,
                  size < 0 ? zip_file_strerror(entry) : "it is larger than the limit of 64 MiB");
    }
    zip_fclose(entry);
    return size == 0;
}

static bool read_from_zip(const struct files *files, const char *name, struct arena *scratch,
                          struct buffer *out, struct error *error) {
    struct spelling spelling = {.typed = name};
    size_t prefix = strlen(files->root);
    for (zip_int64_t i = 0; i < zip_get_num_entries(files->zip, 0); i++) {
        const char *entry = entry_name(files, i, scratch);
        if (strncmp(entry, files->root, prefix) != 0) {
            continue;
        }
        if (strcmp(entry + prefix, name) == 0) {
            return unpack_entry(files->zip, i, name, out, error);
        }
        spelling_offer(&spelling, entry + prefix);
    }
    return missing(name, &spelling, error);
}

static bool is_inside(const struct files *files, const char *path) {
    size_t size = strlen(files->root);
    return strncmp(path, files->root, size) == 0 && (size == 1 || !path[size] || path[size] == '/');
}

static bool read_from_folder(const struct files *files, const char *name, struct arena *scratch,
                             struct buffer *out, struct error *error) {
    const char *wanted = arena_format(scratch, "%s/%s", files->root, name);
    const char *path = disk_absolute(wanted, scratch);
    if (!path || !disk_is_file(path)) {
        struct spelling spelling = {.typed = disk_name_of(name)};
        const char *folder = disk_absolute(disk_folder_of(wanted, scratch), scratch);
        if (folder && is_inside(files, folder)) {
            spelling_offer_all(&spelling, disk_list(folder, scratch));
        }
        return missing(name, &spelling, error);
    }
    if (!is_inside(files, path)) {
        return error_set(error, ERROR_REFUSED, "'%s' is a link out of the game's folder", name);
    }
    return disk_read(path, FILES_MAX_FILE_SIZE, out, error);
}

static const struct file *keep(struct files *files, const char *name, enum file_use use,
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
    return file;
}

void files_provide(struct files *files, const char *name, struct span content) {
    keep(files, name, FILE_RULES, content);
}

const struct file *files_provide_asset(struct files *files, const char *name, struct span content) {
    const struct file *file = files_find(files, name, FILE_ASSET);
    return file ? file : keep(files, name, FILE_ASSET, content);
}

static bool leaves_root(const char *name) {
    return name[0] == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../");
}

const struct file *files_find(const struct files *files, const char *name, enum file_use use) {
    const struct file *file = files->first;
    while (file && (file->use != use || strcmp(file->name, name) != 0)) {
        file = file->next;
    }
    return file;
}

bool files_has(const struct files *files, const char *name) {
    if (leaves_root(name)) {
        return false;
    }
    struct arena scratch = {0};
    bool found = files_find(files, name, FILE_RULES) || files_find(files, name, FILE_ASSET);
    if (files->zip) {
        const char *wanted = arena_format(&scratch, "%s%s", files->root, name);
        for (zip_int64_t i = 0; !found && i < zip_get_num_entries(files->zip, 0); i++) {
            found = strcmp(entry_name(files, i, &scratch), wanted) == 0;
        }
    } else if (!found) {
        found = disk_is_file(arena_format(&scratch, "%s/%s", files->root, name));
    }
    arena_free(&scratch);
    return found;
}

const struct file *files_read(struct files *files, const char *name, enum file_use use,
                              struct error *error) {
    const struct file *file = files_find(files, name, use);
    if (file) {
        return file;
    }
    if (leaves_root(name)) {
        error_set(error, ERROR_REFUSED, "'%s' is outside the game's folder", name);
        return NULL;
    }
    struct arena scratch = {0};
    struct buffer content = {0};
    if ((files->zip ? read_from_zip : read_from_folder)(files, name, &scratch, &content, error)) {
        if (text_ends_with(name, ".lua") || text_ends_with(name, ".json")) {
            text_normalize(&content);
        }
        file = keep(files, name, use, buffer_span(&content));
    }
    buffer_free(&content);
    arena_free(&scratch);
    return file;
}

const struct file *files_first(const struct files *files) {
    return files->first;
}
