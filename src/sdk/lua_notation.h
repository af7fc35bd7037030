// A game's declared types and members, as the Lua language server's annotations write them.
#pragma once

#include "match/entity_field.h"

struct notation {
    struct buffer *out;
    struct arena *arena;
    struct buffer mentioned; // const struct type *: the enums and records that need defining.
};

// A field, a parameter or a result.
struct entry {
    const char *name, *type;
    const char *description; // Whole sentences, each after a space.
    bool optional;
};

// In quotes, as Lua has a string.
const char *notation_quote(struct notation *notation, const char *text);

// Whether a name needs no quotes, where those of a list that ends with NULL are reserved.
bool notation_is_plain(struct notation *notation, const char *name, const char *const *reserved);

// A declaration's comment, such as "who is hurt", as " Who is hurt."
const char *notation_sentence(struct notation *notation, const char *comment);

struct entry notation_of_member(struct notation *notation, const struct member *member);

// The same for one whose default is its value.
struct entry notation_of_constant(struct notation *notation, const struct member *constant);

// `fallback` is its default as it was written, or NULL. One that scripts give takes a list for a
// vector.
struct entry notation_of_field(struct notation *notation, const struct entity_field *field,
                               const char *comment, const char *fallback, bool given);

void notation_write_field(struct notation *notation, struct entry entry);

// Defines each type that has been mentioned. It comes last.
void notation_write_types(struct notation *notation);
