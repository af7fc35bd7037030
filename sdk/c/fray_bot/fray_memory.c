// Memory that lasts for a turn, and buffers that grow.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fray_private.h"

// Each is its own allocation, so that a sanitizer sees a bot overrun a list or keep a state.
struct block {
    struct block *next;
    max_align_t content[];
};

static struct block *blocks;

_Noreturn void fray_fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    abort();
}

void *fray_allocate(size_t count, size_t size) {
    bool fits = size == 0 || count <= (PTRDIFF_MAX - sizeof(struct block)) / size;
    struct block *block = fits ? calloc(1, sizeof *block + count * size) : NULL;
    if (!block) {
        fprintf(stderr, "Cannot allocate %zu items of %zu bytes.\n", count, size);
        fray_fail("The bot is out of memory.");
    }
    block->next = blocks;
    blocks = block;
    return block->content;
}

void *fray_copy(const void *bytes, size_t size) {
    void *copy = fray_allocate(1, size);
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

const char *fray_format(const char *format, ...) {
    va_list list;
    va_start(list, format);
    int length = vsnprintf(NULL, 0, format, list);
    va_end(list);
    if (length < 0) {
        fray_fail("fray_format cannot format its arguments.");
    }
    char *text = fray_allocate((size_t)length + 1, 1);
    va_start(list, format);
    vsnprintf(text, (size_t)length + 1, format, list);
    va_end(list);
    return text;
}

void fray_free_turn(void) {
    while (blocks) {
        struct block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
}

uint8_t *fray_reserve(struct fray_buffer *buffer, size_t size) {
    if (!buffer->bytes || buffer->capacity - buffer->size < size) {
        size_t capacity = 2 * (buffer->size + size) + 1;
        uint8_t *bytes = realloc(buffer->bytes, capacity);
        if (!bytes) {
            fray_fail("The bot is out of memory.");
        }
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    return buffer->bytes + buffer->size;
}

void fray_append(struct fray_buffer *buffer, const void *bytes, size_t size) {
    if (size > 0) {
        memcpy(fray_reserve(buffer, size), bytes, size);
        buffer->size += size;
    }
}
