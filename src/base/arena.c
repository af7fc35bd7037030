#include "base/arena.h"

#include <sanitizer/asan_interface.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    FIRST_BLOCK_SIZE = 4096,
    BRIEF_SIZE = 128,
    ALIGNMENT = alignof(max_align_t)
};

// Under the fuzzers, which clang builds, no piece touches the next, so that any overrun is seen.
#if __has_feature(address_sanitizer)
#define GAP 1
#else
#define GAP 0
#endif

struct arena_block {
    struct arena_block *older;
    size_t size;
    alignas(max_align_t) uint8_t bytes[];
};

static void start_block(struct arena *arena, struct arena_block *block) {
    *arena = (struct arena){.newest = block, .next = block->bytes, .left = block->size};
    ASAN_POISON_MEMORY_REGION(block->bytes, block->size);
}

// Each block is at least twice the last, so the newest is always the largest.
static void add_block(struct arena *arena, size_t needed) {
    size_t size = arena->newest ? arena->newest->size * 2 : FIRST_BLOCK_SIZE;
    size = size > needed ? size : needed;
    struct arena_block *block = memory_resize(NULL, sizeof *block + size);
    block->older = arena->newest;
    block->size = size;
    start_block(arena, block);
}

static void free_blocks(struct arena_block *block) {
    while (block) {
        struct arena_block *older = block->older;
        free(block);
        block = older;
    }
}

void *arena_allocate(struct arena *arena, size_t size) {
    size_t rounded = (size + GAP + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (rounded >= arena->left) {
        add_block(arena, rounded);
    }
    uint8_t *memory = arena->next;
    arena->next += rounded;
    arena->left -= rounded;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    // A size that the compiler knows needs no call, and one value is the commonest request.
    return size == ALIGNMENT ? memset(memory, 0, ALIGNMENT) : memset(memory, 0, size);
}

char *arena_copy(struct arena *arena, const void *bytes, size_t size) {
    char *copy = arena_allocate(arena, size + 1);
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(struct arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text));
}

char *arena_format(struct arena *arena, const char *format, ...) {
    char brief[BRIEF_SIZE]; // Most texts fit, and so are formatted only once.
    va_list list;
    va_start(list, format);
    size_t size = (size_t)vsnprintf(brief, sizeof brief, format, list) + 1;
    va_end(list);
    if (size <= sizeof brief) {
        return arena_copy(arena, brief, size - 1);
    }
    char *text = arena_allocate(arena, size);
    va_start(list, format);
    vsnprintf(text, size, format, list);
    va_end(list);
    return text;
}

size_t arena_size(const struct arena *arena) {
    return arena->newest ? arena->newest->size : 0;
}

void arena_reset(struct arena *arena) {
    if (arena->newest) {
        free_blocks(arena->newest->older);
        arena->newest->older = NULL;
        start_block(arena, arena->newest);
    }
}

void arena_free(struct arena *arena) {
    free_blocks(arena->newest);
    *arena = (struct arena){0};
}
