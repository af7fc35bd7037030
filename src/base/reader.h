// The one bounds-checked reader for bytes from outside: the inverse of buffer.h.
//
// A read past the end returns zero and marks the reader as failed for good, so a caller may read a
// whole record and check once.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

struct reader {
    const uint8_t *next;
    size_t left;
    bool failed;
};

static inline struct reader reader_of(struct span span) {
    return (struct reader){.next = span.bytes, .left = span.size};
}

// Marks the reader as failed, for a caller that finds nonsense. Returns false.
bool reader_fail(struct reader *reader);

// Whether all of the bytes were read, and nothing more.
bool reader_finished(const struct reader *reader);

struct span reader_bytes(struct reader *reader, size_t size);
uint8_t reader_byte(struct reader *reader);
uint64_t reader_varint(struct reader *reader);
int64_t reader_signed(struct reader *reader);
uint32_t reader_fixed32(struct reader *reader);
uint64_t reader_fixed64(struct reader *reader);
float reader_float(struct reader *reader);
double reader_double(struct reader *reader);
struct span reader_sized(struct reader *reader);

// An unsigned number of up to 8 bytes, with its lowest or its highest first.
uint64_t reader_little(struct reader *reader, size_t size);
uint64_t reader_big(struct reader *reader, size_t size);

// Takes this text if it comes next, and otherwise nothing.
bool reader_match(struct reader *reader, const char *text);

// Takes the next bytes, to be read on their own. If there are too few, both readers have failed.
struct reader reader_part(struct reader *reader, size_t size);

// A varint that may not exceed `most`.
uint32_t reader_bounded(struct reader *reader, uint32_t most);

// The number of entries that follow, each of which takes at least one byte.
uint32_t reader_count(struct reader *reader);

// A copy of sized bytes, as a C string.
const char *reader_text(struct reader *reader, struct arena *arena);
