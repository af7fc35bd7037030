#include "replay/assets.h"

#include <stdio.h>

#include "base/files_mods.h"
#include "base/hash.h"

static const struct file *read_own(struct files *files, const char *name, struct error *error) {
    const struct file *file = files_read(files, name, FILE_ASSET, error);
    if (file && file->foreign && !files_is_from_mod(files, name)) {
        error_set(error, ERROR_REFUSED, "'%s' is in a mount, so it can be drawn only as a sprite",
                  name);
        return NULL;
    }
    return file;
}

const struct file *assets_read(struct files *files, const char *name, struct error *error) {
    return assets_media_type(name) ? read_own(files, name, error)
                                   : assets_read_picture(files, name, error);
}

const struct file *assets_read_picture(struct files *files, const char *name, struct error *error) {
    if (assets_media_kind(name) != MEDIA_PICTURE) {
        error_set(error, ERROR_VALUE, "the asset '%s' is not an SVG, PNG, WebP, GIF or JPEG file",
                  name);
        return NULL;
    }
    return read_own(files, name, error);
}

const char *assets_address_of(const struct file *file, struct arena *arena) {
    return file->foreign ? arena_format(arena, HASH_FORMAT "/%s", file->hash, file->name)
                         : file->name;
}

const char *assets_foreign_name(const struct file *recorded) {
    char prefix[sizeof "0123456789abcdef/"];
    snprintf(prefix, sizeof prefix, HASH_FORMAT "/", recorded->hash);
    size_t size = strlen(prefix);
    return strncmp(recorded->name, prefix, size) == 0 ? recorded->name + size : NULL;
}
