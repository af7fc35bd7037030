// The types that an SDK defines: the enums and records that a bot can meet, and the lists that
// protobuf wraps in a message of their own.
#pragma once

#include "schema/schema.h"

struct glossary_entry {
    const struct type *type;
    const char *name;    // In Pascal case, and unique. A list of ints is IntList.
    const char **values; // Of an enum: in upper case, and unique within it.
    bool in_state;       // A bot reads it.
    bool in_action;      // A bot writes it.
    struct glossary_entry *next;
};

// PlayerState and PlayerAction come first, then the others as fields mention them. A type whose
// name is among the reserved ones, a list ended by NULL, gets an underscore.
const struct glossary_entry *glossary_build(const struct schema *schema,
                                            const char *const *reserved, struct arena *arena);

// The entry of an enum, a record or a wrapped list; NULL for any other type.
const struct glossary_entry *glossary_find(const struct glossary_entry *glossary,
                                           const struct type *type);

// Whether a field is a list that protobuf repeats in place.
bool glossary_is_repeated(const struct member *field);

// What is left of a type without its lists.
const struct type *glossary_innermost(const struct type *type);
