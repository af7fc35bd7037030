// Buffers: bytes that grow, and the writing half of Fray's binary encodings.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/error.h"

// Bytes that belong to somebody else.
struct span {
    const uint8_t *bytes;
    size_t size;
};

// A zeroed buffer is empty. Setting `size` lower drops the end and keeps the memory.
struct buffer {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
};

// A buffer can hold an array of any type.
#define BUFFER_ITEMS(buffer, type) ((type *)(void *)(buffer)->bytes)
#define BUFFER_COUNT(buffer, type) ((buffer)->size / sizeof(type))

void buffer_free(struct buffer *buffer);

// Makes room for `size` more bytes and returns where they go. The caller adds to `size`.
uint8_t *buffer_reserve(struct buffer *buffer, size_t size) __attribute__((returns_nonnull));

// Adds zeros until it has this size, unless it is larger.
void buffer_grow_zeroed(struct buffer *buffer, size_t size);
void buffer_drop_front(struct buffer *buffer, size_t size);

void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_byte(struct buffer *buffer, uint8_t byte);
void buffer_text(struct buffer *buffer, const char *text);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_format_list(struct buffer *buffer, const char *format, va_list list) VPRINTF_LIKE(2);
void buffer_base64(struct buffer *out, struct span content);

// The content as a C string, good until the next change.
const char *buffer_string(struct buffer *buffer);

static inline struct span buffer_span(const struct buffer *buffer) {
    return (struct span){buffer->bytes, buffer->size};
}

static inline struct span span_of(const char *text) {
    return (struct span){(const uint8_t *)text, strlen(text)};
}

bool span_equal(struct span first, struct span second);

// Varints are protobuf's, signed ones zigzag; fixed sizes are little-endian.
void buffer_varint(struct buffer *buffer, uint64_t number);
void buffer_signed(struct buffer *buffer, int64_t number);
void buffer_fixed32(struct buffer *buffer, uint32_t number);
void buffer_fixed64(struct buffer *buffer, uint64_t number);
void buffer_double(struct buffer *buffer, double number);

// A varint length, then the bytes.
void buffer_sized(struct buffer *buffer, const void *bytes, size_t size);
void buffer_sized_text(struct buffer *buffer, const char *text);

// The same for bytes whose length is not known yet: begin, append them, and end.
size_t buffer_begin_sized(struct buffer *buffer);
void buffer_end_sized(struct buffer *buffer, size_t begun);
