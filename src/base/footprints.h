// Footprints: the files and folders that some work has looked at, to tell when it is out of date.
#pragma once

#include "base/buffer.h"

// A zeroed one is empty.
struct footprints {
    struct buffer paths; // Each is ended by a zero byte.
    uint64_t stamp;      // Of them all, as they were found.
};

// Call it before the path is read, so that no save can slip in between.
void footprints_add(struct footprints *footprints, const char *path);

// Equals `stamp` until one of them changes.
uint64_t footprints_stamp_now(const struct footprints *footprints);
