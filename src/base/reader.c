#include "base/reader.h"

#include <string.h>

bool reader_fail(struct reader *reader) {
    reader->failed = true;
    reader->left = 0;
    return false;
}

bool reader_finished(const struct reader *reader) {
    return !reader->failed && reader->left == 0;
}

struct span reader_bytes(struct reader *reader, size_t size) {
    if (size > reader->left) {
        reader_fail(reader);
    }
    if (size == 0 || reader->failed) {
        return (struct span){(const uint8_t *)"", 0};
    }
    struct span span = {reader->next, size};
    reader->next += size;
    reader->left -= size;
    return span;
}

uint8_t reader_byte(struct reader *reader) {
    return reader_bytes(reader, 1).bytes[0];
}

uint64_t reader_varint(struct reader *reader) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint8_t byte = reader_byte(reader);
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return reader->failed ? 0 : number;
        }
    }
    reader_fail(reader);
    return 0;
}

int64_t reader_signed(struct reader *reader) {
    uint64_t zigzag = reader_varint(reader);
    return (int64_t)(zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1);
}

uint64_t reader_little(struct reader *reader, size_t size) {
    struct span span = reader_bytes(reader, size);
    uint64_t number = 0;
    for (size_t i = 0; i < span.size; i++) {
        number |= (uint64_t)span.bytes[i] << (8 * i);
    }
    return number;
}

uint64_t reader_big(struct reader *reader, size_t size) {
    struct span span = reader_bytes(reader, size);
    uint64_t number = 0;
    for (size_t i = 0; i < span.size; i++) {
        number = number << 8 | span.bytes[i];
    }
    return number;
}

bool reader_match(struct reader *reader, const char *text) {
    size_t size = strlen(text);
    bool matches = size <= reader->left && memcmp(reader->next, text, size) == 0;
    if (matches) {
        reader_bytes(reader, size);
    }
    return matches;
}

struct reader reader_part(struct reader *reader, size_t size) {
    struct reader part = reader_of(reader_bytes(reader, size));
    part.failed = reader->failed;
    return part;
}

uint32_t reader_fixed32(struct reader *reader) {
    return (uint32_t)reader_little(reader, 4);
}

uint64_t reader_fixed64(struct reader *reader) {
    return reader_little(reader, 8);
}

float reader_float(struct reader *reader) {
    uint32_t bits = reader_fixed32(reader);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

double reader_double(struct reader *reader) {
    uint64_t bits = reader_fixed64(reader);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

struct span reader_sized(struct reader *reader) {
    return reader_bytes(reader, reader_varint(reader));
}

uint32_t reader_bounded(struct reader *reader, uint32_t most) {
    uint64_t number = reader_varint(reader);
    if (number > most) {
        reader_fail(reader);
        return 0;
    }
    return (uint32_t)number;
}

uint32_t reader_count(struct reader *reader) {
    return reader_bounded(reader, reader->left < UINT32_MAX ? (uint32_t)reader->left : UINT32_MAX);
}

const char *reader_text(struct reader *reader, struct arena *arena) {
    struct span span = reader_sized(reader);
    return arena_copy(arena, span.bytes, span.size);
}
