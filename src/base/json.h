// Writes JSON straight into a buffer. Reading is Jansson's job.
#pragma once

#include "base/buffer.h"

// The result is safe inside an HTML script element. Bytes that are not UTF-8 become U+FFFD.
void json_write_string(struct buffer *out, const char *text, size_t size);
void json_write_text(struct buffer *out, const char *text);

void json_write_integer(struct buffer *out, int64_t number);

// A finite number, in as few digits as read back the same. A whole one has no point.
void json_write_number(struct buffer *out, double number);

// A hash, as a string of 16 hexadecimal digits.
void json_write_hash(struct buffer *out, uint64_t hash);

// Starts an array's next element: writes a comma, unless the array has just been opened.
void json_write_comma(struct buffer *out);

// Starts an object's next member in the same way. The key must need no escaping.
void json_write_key(struct buffer *out, const char *key);

// Copies JSON that came from a file, as safely as the above, or writes null if it is not JSON.
void json_write_document(struct buffer *out, const char *json);

// Each writes a whole member. NULL text is null, and so is the moment 0 (see date.h).
void json_member_text(struct buffer *out, const char *key, const char *text);
void json_member_integer(struct buffer *out, const char *key, int64_t number);
void json_member_number(struct buffer *out, const char *key, double number);
void json_member_numbers(struct buffer *out, const char *key, const double *numbers, size_t count);
void json_member_flag(struct buffer *out, const char *key, bool flag);
void json_member_date(struct buffer *out, const char *key, int64_t moment);

// Opens an object as the next element of an array, or in an empty buffer, or after a key.
void json_open_object(struct buffer *out);
