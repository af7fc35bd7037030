// Arenas: memory that is handed out piece by piece and given back all at once.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

// A zeroed arena is ready for use.
struct arena {
    struct arena_block *newest;
    uint8_t *next; // The unused part of the newest block.
    size_t left;
};

// Zeroed, and aligned for any type.
void *arena_allocate(struct arena *arena, size_t size) __attribute__((returns_nonnull));
#define ARENA_ARRAY(arena, type, count) ((type *)arena_allocate((arena), sizeof(type) * (count)))

// Copies are followed by a zero byte.
char *arena_copy(struct arena *arena, const void *bytes, size_t size);
char *arena_string(struct arena *arena, const char *text);
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);

// About how much memory the arena holds: at most twice this.
size_t arena_size(const struct arena *arena);

// Takes everything back but keeps the largest block, so that steady use allocates nothing.
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);
