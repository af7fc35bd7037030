// What the parts of the TypeScript generator share.
#pragma once

#include "sdk/glossary.h"
#include "sdk/language.h"

struct typescript {
    struct buffer *out;
    struct arena *arena;
    const struct glossary_entry *glossary;
};

// The name of a field's property.
const char *typescript_property(const struct member *field, struct arena *arena);

// A type as a state has it. The game's own names follow the prefix, which may be empty.
const char *typescript_type(const struct typescript *typescript, const struct type *type,
                            const char *prefix);

// Text as a string literal.
const char *typescript_string(const char *text, struct arena *arena);

// Text that cannot end the comment that it is in, of either kind, or pass for a tag or for markup.
const char *typescript_comment(const char *text, struct arena *arena);

// Each writes a whole file: the types, the functions for the wire, and the starter.
void typescript_write_messages(const struct typescript *typescript, const struct sdk_game *game);
void typescript_write_codec(const struct typescript *typescript, const struct sdk_game *game);
bool typescript_write_starter(const struct typescript *typescript, const struct sdk_game *game,
                              struct error *error);
