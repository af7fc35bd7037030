// Text as people write and save it: encodings and line endings.
#pragma once

#include "base/buffer.h"

// The size of the well-formed UTF-8 character at the start of some bytes, or 0.
size_t text_character_size(const char *text, size_t size);
bool text_is_utf8(const char *text, size_t size);
size_t text_character_count(const char *text, size_t size);

// UTF-8 without controls, line breaks, or the overrides that would turn nearby text backwards.
bool text_is_plain(const char *text, size_t size);

// Replaces each byte that is not part of a UTF-8 character with '?'.
void text_mend(char *text, size_t size);

// Turns a text file into its clean form: UTF-16 into UTF-8, no byte order mark, and "\n" at the end
// of a line.
void text_normalize(struct buffer *text);

// Takes each byte that is not part of a UTF-8 character as Latin-1, and writes it as UTF-8.
void text_from_latin1(struct buffer *text);

// Appends text for a terminal: control characters other than tabs and line ends become '?'.
void text_append_printable(struct buffer *out, const char *text, size_t size);

// Ignores letter case.
bool text_ends_with(const char *text, const char *ending);
