// Values as JSON. Fields keep their declared names, and an enum value is its declared string.
#pragma once

#include "schema/value.h"

// Writes every field of a valid value; an absent one is null.
void value_write_json(struct buffer *out, const struct type *type, const fray_value *value);

// Writes only the fields that a record has.
void value_write_json_given(struct buffer *out, const struct type *type, const fray_value *record);

// Reads JSON text. The result has the right kinds, but is still to be validated. A null is absent.
bool value_parse_json(const struct type *type, const char *text, size_t size,
                      const struct value_path *path, struct arena *arena, fray_value *value,
                      struct error *error);

// The same for text from a command line, where a string or an enum value needs no quotes.
bool value_parse_text(const struct type *type, const char *text, const struct value_path *path,
                      struct arena *arena, fray_value *value, struct error *error);
