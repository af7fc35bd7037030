#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    FIRST_CAPACITY = 256,
    MAX_VARINT_SIZE = 10
};

void buffer_free(struct buffer *buffer) {
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

uint8_t *buffer_reserve(struct buffer *buffer, size_t size) {
    if (size >= buffer->capacity - buffer->size) {
        buffer->capacity = buffer->capacity * 2 + size + FIRST_CAPACITY;
        buffer->bytes = memory_resize(buffer->bytes, buffer->capacity);
    }
    return buffer->bytes + buffer->size;
}

void buffer_grow_zeroed(struct buffer *buffer, size_t size) {
    if (buffer->size < size) {
        size_t more = size - buffer->size;
        memset(buffer_reserve(buffer, more), 0, more);
        buffer->size = size;
    }
}

void buffer_drop_front(struct buffer *buffer, size_t size) {
    buffer->size -= size;
    if (size > 0 && buffer->size > 0) {
        memmove(buffer->bytes, buffer->bytes + size, buffer->size);
    }
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size) {
    if (size > 0) {
        memcpy(buffer_reserve(buffer, size), bytes, size);
        buffer->size += size;
    }
}

void buffer_byte(struct buffer *buffer, uint8_t byte) {
    *buffer_reserve(buffer, 1) = byte;
    buffer->size++;
}

void buffer_text(struct buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_format_list(struct buffer *buffer, const char *format, va_list list) {
    va_list again;
    va_copy(again, list);
    char *end = (char *)buffer_reserve(buffer, 1);
    size_t room = buffer->capacity - buffer->size;
    size_t size = (size_t)vsnprintf(end, room, format, list);
    if (size >= room) {
        vsnprintf((char *)buffer_reserve(buffer, size + 1), size + 1, format, again);
    }
    va_end(again);
    buffer->size += size;
}

void buffer_format(struct buffer *buffer, const char *format, ...) {
    va_list list;
    va_start(list, format);
    buffer_format_list(buffer, format, list);
    va_end(list);
}

const char *buffer_string(struct buffer *buffer) {
    *buffer_reserve(buffer, 1) = 0;
    return (const char *)buffer->bytes;
}

bool span_equal(struct span first, struct span second) {
    return first.size == second.size &&
           (first.size == 0 || memcmp(first.bytes, second.bytes, first.size) == 0);
}

static size_t write_varint(uint8_t *bytes, uint64_t number) {
    size_t size = 0;
    for (; number >= 0x80; number >>= 7) {
        bytes[size++] = (uint8_t)(number | 0x80);
    }
    bytes[size++] = (uint8_t)number;
    return size;
}

void buffer_varint(struct buffer *buffer, uint64_t number) {
    size_t size = write_varint(buffer_reserve(buffer, MAX_VARINT_SIZE), number);
    buffer->size += size;
}

void buffer_signed(struct buffer *buffer, int64_t number) {
    uint64_t doubled = (uint64_t)number << 1;
    buffer_varint(buffer, number < 0 ? ~doubled : doubled);
}

void buffer_fixed32(struct buffer *buffer, uint32_t number) {
    for (int shift = 0; shift < 32; shift += 8) {
        buffer_byte(buffer, (uint8_t)(number >> shift));
    }
}

void buffer_fixed64(struct buffer *buffer, uint64_t number) {
    buffer_fixed32(buffer, (uint32_t)number);
    buffer_fixed32(buffer, (uint32_t)(number >> 32));
}

void buffer_double(struct buffer *buffer, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    buffer_fixed64(buffer, bits);
}

void buffer_sized(struct buffer *buffer, const void *bytes, size_t size) {
    buffer_varint(buffer, size);
    buffer_append(buffer, bytes, size);
}

void buffer_sized_text(struct buffer *buffer, const char *text) {
    buffer_sized(buffer, text, strlen(text));
}

// One byte is set aside, which is enough for most lengths.
size_t buffer_begin_sized(struct buffer *buffer) {
    buffer_byte(buffer, 0);
    return buffer->size;
}

void buffer_end_sized(struct buffer *buffer, size_t begun) {
    size_t size = buffer->size - begun;
    uint8_t length[MAX_VARINT_SIZE];
    size_t extra = write_varint(length, size) - 1;
    if (extra > 0) {
        buffer_reserve(buffer, extra);
        memmove(buffer->bytes + begun + extra, buffer->bytes + begun, size);
        buffer->size += extra;
    }
    memcpy(buffer->bytes + begun - 1, length, extra + 1);
}

void buffer_base64(struct buffer *out, struct span content) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < content.size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (at + i < content.size ? content.bytes[at + i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            buffer_byte(out,
                        at + i <= content.size ? (uint8_t)DIGITS[group >> (18 - 6 * i) & 63] : '=');
        }
    }
}
