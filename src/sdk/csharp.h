// What the parts of the C# generator share.
#pragma once

#include "sdk/glossary.h"
#include "sdk/language.h"

struct csharp {
    struct buffer *out;
    struct arena *arena;
    const struct glossary_entry *glossary;
};

// A type as C# spells it: "double", "List<Point>". A game's own names get the prefix.
const char *csharp_type(const struct csharp *csharp, const struct type *type, const char *prefix);

// The name of a field's property, and of an enum's value.
const char *csharp_property(const struct csharp *csharp, const struct type *record,
                            const struct member *field);
const char *csharp_enum_value(const struct csharp *csharp, const struct type *type, uint32_t place);

// Text as a string literal, and as it can stand on one line of a comment.
const char *csharp_string(const struct csharp *csharp, const char *text, size_t size);
const char *csharp_comment(const struct csharp *csharp, const char *text);

// The same for a comment that is XML.
const char *csharp_documentation(const struct csharp *csharp, const char *text);

// Each writes the declarations of one file.
void csharp_write_types(const struct csharp *csharp);
void csharp_write_codec(const struct csharp *csharp, const struct sdk_game *game);

bool csharp_write_starter(const struct csharp *csharp, const struct sdk_game *game,
                          struct error *error);
