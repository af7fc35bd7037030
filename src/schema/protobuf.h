// Values as protobuf, for schemas that are known only at run time.
//
// A bool, int, float and string are proto3's bool, int32, double and string. A list is a repeated
// field; one that is inside another list, or may be absent, is wrapped in a message whose field 1
// repeats. A field that is `T?` or has a default is `optional`.
#pragma once

#include "base/reader.h"
#include "schema/value.h"

enum protobuf_wire {
    PROTOBUF_VARINT = 0,
    PROTOBUF_FIXED64 = 1,
    PROTOBUF_SIZED = 2,
    PROTOBUF_FIXED32 = 5,
};

// One field on the wire.
struct protobuf_field {
    uint32_t number;
    enum protobuf_wire wire;
    struct span payload; // Without the tag, and without the length of a sized field.
};

void protobuf_write_tag(struct buffer *out, uint32_t number, enum protobuf_wire wire);

// Each appends a whole field, even one that is zero or empty.
void protobuf_write_number(struct buffer *out, uint32_t number, uint64_t value);
void protobuf_write_bytes(struct buffer *out, uint32_t number, struct span bytes);
void protobuf_write_text(struct buffer *out, uint32_t number, const char *text);

// Starts a field that holds a message. End it with buffer_end_sized.
size_t protobuf_begin_message(struct buffer *out, uint32_t number);

// Reads the next field, or fails the reader.
bool protobuf_read_field(struct reader *reader, struct protobuf_field *field);

// Appends a valid record, byte for byte as Google's library would.
void protobuf_encode(struct buffer *out, const struct type *type, const fray_value *record);

// Reads a record, which is still to be validated. Unlike other readers it refuses an unknown field,
// as a bot that sends one has an SDK for some other game.
bool protobuf_decode(const struct type *type, struct span bytes, const struct value_path *path,
                     struct arena *arena, fray_value *record, struct error *error);
