// A gallery: the pictures below a folder, found by their hashes alone. So a replay, whoever made
// it, has no say in which paths are read.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

// A zeroed gallery is empty.
struct gallery {
    struct buffer pictures;
    struct arena arena;
};

void gallery_add_folder(struct gallery *gallery, const char *folder);
void gallery_free(struct gallery *gallery);

// Appends the picture with this hash.
bool gallery_find(const struct gallery *gallery, uint64_t hash, struct buffer *content);
