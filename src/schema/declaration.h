// The grammar of one declaration: "name: type [low..high] [= default] [-- comment]".
#pragma once

#include "schema/schema.h"

// Parses all of a field but its default, whose text is left in `fallback` (NULL for none): that
// can be read only once every type is known. Names of types are looked up in the schema.
bool declaration_parse_field(struct schema *schema, const char *source, struct member *field,
                             const char **fallback, struct error *error);

// Parses an enum's "name [-- comment]".
bool declaration_parse_value(struct schema *schema, const char *source, struct member *value,
                             struct error *error);

// Only the comment of either, on one line. It is empty if there is none.
const char *declaration_comment(const char *source, struct arena *arena);

// Whether a name is a letter followed by letters, digits and underscores.
bool declaration_is_name(const char *name);

// A name in small letters and without underscores. SDKs change those, so names must differ in more.
const char *declaration_fold(const char *name, struct arena *arena);

// A game's name becomes part of file names, routes and a protobuf package.
bool declaration_check_game_name(const char *name, struct error *error);

// Whether a type is one of those that need no declaring.
bool declaration_is_builtin(const char *name);
