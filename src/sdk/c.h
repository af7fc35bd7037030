// What the parts of the C generator share.
#pragma once

#include "sdk/glossary.h"
#include "sdk/language.h"

struct c_sdk {
    const struct sdk_game *game;
    struct arena *arena;
    // C gives every list a struct, so this has those that protobuf repeats in place too.
    struct glossary_entry *glossary;
    // For each of the schema's enums, by its place there: a name for each value, then their
    // count's.
    const char ***constants;
};

// Names the game's types and constants.
struct c_sdk c_start(struct sdk_output *output);

// A type as it starts a declaration: "int32_t", "const char *", "PointList".
const char *c_type(const struct c_sdk *sdk, const struct type *type);
const char *c_member(const struct c_sdk *sdk, const struct member *field);

// The name of an enum's value, or of their count for the place after the last.
const char *c_constant(const struct c_sdk *sdk, const struct type *type, uint32_t place);

// Each enum, record and list has one function, such as direction_name: its name, and its head.
const char *c_function(const struct c_sdk *sdk, const struct type *type);
const char *c_signature(const struct c_sdk *sdk, const struct type *type);

// Whether a field is a pointer to its type. An optional string needs no second pointer.
bool c_is_pointer(const struct member *field);

// Text as it can follow "//", and as a literal with its quotes.
const char *c_comment(const struct c_sdk *sdk, const char *text);
const char *c_string(const struct c_sdk *sdk, const char *text, size_t size);
const char *c_int(const struct c_sdk *sdk, int32_t number);

// fray_messages.h, fray_messages.c and main.c.
void c_write_header(const struct c_sdk *sdk, struct buffer *out);
void c_write_tables(const struct c_sdk *sdk, struct buffer *out);
bool c_write_starter(const struct c_sdk *sdk, struct buffer *out, struct error *error);
