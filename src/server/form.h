// A form: a request's body, read as a JSON object with known members.
//
// A member that is null counts as left out, and one that is left out leaves its variable as it is.
// Each failure is ERROR_VALUE, and names the member.
#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "base/error.h"

// `members` is ended by NULL, or is NULL for any. An empty body is an empty object. Returns a new
// reference, or NULL.
json_t *form_parse(struct span body, const char *const *members, struct error *error);

const json_t *form_member(const json_t *form, const char *name); // Or NULL.

bool form_read_flag(const json_t *form, const char *name, bool *flag, struct error *error);
bool form_read_number(const json_t *form, const char *name, int low, int high, int *number,
                      struct error *error);

// A string of at most so many characters, which may be none, and without control characters. It is
// borrowed. `name` is only for the error.
bool form_read_text(const json_t *value, const char *name, int most, const char **text,
                    struct error *error);

// Fills in a list of at most so many names, which are borrowed, and a NULL. Left out, it is empty.
bool form_read_names(const json_t *form, const char *name, size_t most, const char **names,
                     struct error *error);

// The place of a string among `count` choices. `name` is only for the error.
bool form_read_choice(const json_t *value, const char *name, const char *const *choices, int count,
                      int *choice, struct error *error);
