// Lists of strings that are ended by NULL. A list that is NULL counts as empty.
#pragma once

#include <stdbool.h>

#include "base/arena.h"

size_t strings_count(const char *const *list);
bool strings_include(const char *const *list, const char *line);
bool strings_equal(const char *const *first, const char *const *second);

// A copy of the list and of its strings. It is never NULL.
const char *const *strings_copy(const char *const *list, struct arena *arena);

// A copy of the list alone, with one more line.
const char *const *strings_with(const char *const *list, const char *line, struct arena *arena);
