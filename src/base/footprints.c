#include "base/footprints.h"

#include "base/disk.h"

void footprints_add(struct footprints *footprints, const char *path) {
    buffer_append(&footprints->paths, path, strlen(path) + 1);
    footprints->stamp += disk_stamp_of(path);
}

uint64_t footprints_stamp_now(const struct footprints *footprints) {
    const char *paths = (const char *)footprints->paths.bytes;
    uint64_t stamp = 0;
    for (size_t at = 0; at < footprints->paths.size; at += strlen(paths + at) + 1) {
        stamp += disk_stamp_of(paths + at);
    }
    return stamp;
}
