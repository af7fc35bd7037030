// Where a Lua file has some text, other than as part of a longer word.
#pragma once

#include "base/files.h"

struct mention {
    const char *source;
    const char *at; // NULL before the first.
    int line;
};

static inline struct mention mention_before(const struct file *file) {
    return (struct mention){(const char *)file->content.bytes, NULL, 1};
}

// Returns false if there is none.
bool mention_find_next(struct mention *mention, const char *text);
