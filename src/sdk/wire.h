// What generated readers and writers must know of protobuf.
//
// Fray writes each field of a state at most once, and in order, so a reader needs no loop over
// tags: it asks whether each field's tag comes next.
#pragma once

#include "schema/protobuf.h"

struct wire_tag {
    uint32_t value; // As a number, before it becomes a varint.
    uint8_t bytes[2];
    int size;
};

// The tag before a value of this type. A list's is that of a sized field.
struct wire_tag wire_tag(uint32_t number, const struct type *type);

// Whether a list's items follow one tag and one size. If not, each has a tag of its own.
bool wire_is_packed(const struct type *list);
