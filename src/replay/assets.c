#include "replay/assets.h"

#include "base/disk.h"
#include "base/hash.h"
#include "base/places.h"

const struct file *assets_read(struct files *files, const char *name, struct error *error) {
    return assets_media_type(name) ? files_read(files, name, FILE_ASSET, error)
                                   : assets_read_picture(files, name, error);
}

const struct file *assets_read_picture(struct files *files, const char *name, struct error *error) {
    if (assets_media_kind(name) != MEDIA_PICTURE) {
        error_set(error, ERROR_VALUE, "the asset '%s' is not an SVG, PNG, WebP, GIF or JPEG file",
                  name);
        return NULL;
    }
    return files_read(files, name, FILE_ASSET, error);
}

static const char *kept_path(uint64_t hash, struct arena *arena) {
    struct error ignored;
    const char *folder = places_cache(arena, "assets", &ignored);
    return folder ? arena_format(arena, "%s/" HASH_FORMAT, folder, hash) : NULL;
}

void assets_keep(const struct file *file) {
    struct arena arena = {0};
    struct error ignored;
    const char *path = kept_path(file->hash, &arena);
    if (path && !disk_is_file(path)) {
        disk_write(path, file->content, &ignored);
    }
    arena_free(&arena);
}

bool assets_find_kept(uint64_t hash, struct buffer *content) {
    struct arena arena = {0};
    struct error ignored;
    const char *path = kept_path(hash, &arena);
    bool found = path && disk_read(path, FILES_MAX_FILE_SIZE, content, &ignored) &&
                 hash_bytes(content->bytes, content->size) == hash;
    arena_free(&arena);
    return found;
}
