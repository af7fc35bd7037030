#include "replay/gallery.h"

#include <sys/stat.h>

#include "base/disk.h"
#include "base/hash.h"
#include "replay/assets.h"

struct picture {
    uint64_t hash;
    const char *path;
};

static void add_picture(struct gallery *gallery, const char *path) {
    struct buffer content = {0};
    struct error ignored;
    if (disk_read(path, FILES_MAX_FILE_SIZE, &content, &ignored)) {
        struct picture picture = {hash_bytes(content.bytes, content.size), path};
        buffer_append(&gallery->pictures, &picture, sizeof picture);
    }
    buffer_free(&content);
}

void gallery_add_folder(struct gallery *gallery, const char *folder) {
    for (const char *const *name = disk_list(folder, &gallery->arena); *name; name++) {
        const char *path = arena_format(&gallery->arena, "%s/%s", folder, *name);
        struct stat status;
        if (lstat(path, &status) != 0) {
            continue;
        }
        if (S_ISDIR(status.st_mode)) {
            gallery_add_folder(gallery, path);
        } else if (S_ISREG(status.st_mode) && assets_media_type(*name)) {
            add_picture(gallery, path);
        }
    }
}

void gallery_free(struct gallery *gallery) {
    buffer_free(&gallery->pictures);
    arena_free(&gallery->arena);
}

bool gallery_find(const struct gallery *gallery, uint64_t hash, struct buffer *content) {
    const struct picture *pictures = BUFFER_ITEMS(&gallery->pictures, struct picture);
    for (size_t i = 0; i < BUFFER_COUNT(&gallery->pictures, struct picture); i++) {
        struct error ignored;
        if (pictures[i].hash == hash) {
            return disk_read(pictures[i].path, FILES_MAX_FILE_SIZE, content, &ignored);
        }
    }
    return false;
}
