// What the parts of the Python generator share.
#pragma once

#include "sdk/glossary.h"
#include "sdk/language.h"

struct python {
    struct buffer *out;
    struct arena *arena;
    const struct glossary_entry *glossary;
};

// The name of an enum's or a record's class, and of a field's attribute.
const char *python_class(const struct python *python, const struct type *type);
const char *python_attribute(const struct python *python, const struct member *field);

// Text as it is written between double quotes, single or triple.
const char *python_escape(const struct python *python, const char *text, size_t size);

// An expression for what a field holds when it is left out.
const char *python_default(const struct python *python, const struct member *field);

// Each writes its part for one entry of the glossary: the class, or the functions for the wire.
void python_write_class(const struct python *python, const struct glossary_entry *entry);
void python_write_codec(const struct python *python, const struct glossary_entry *entry);

bool python_write_starter(const struct python *python, const struct sdk_game *game,
                          struct error *error);
