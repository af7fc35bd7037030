#include "replay/assets.h"

#include "base/disk.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/places.h"
#include "base/text.h"

static const struct {
    const char *ending, *media_type;
} PICTURES[] = {
    {".svg", "image/svg+xml"}, {".png", "image/png"},  {".webp", "image/webp"},
    {".gif", "image/gif"},     {".jpg", "image/jpeg"}, {".jpeg", "image/jpeg"},
};

const char *assets_media_type(const char *name) {
    for (size_t i = 0; i < COUNT_OF(PICTURES); i++) {
        if (text_ends_with(name, PICTURES[i].ending)) {
            return PICTURES[i].media_type;
        }
    }
    return NULL;
}

const struct file *assets_read(struct files *files, const char *name, struct error *error) {
    if (!assets_media_type(name)) {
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
