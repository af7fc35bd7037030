// The small text files of /proc and /sys. A process may vanish at any moment, so a file that cannot
// be read is simply empty.
#pragma once

#include <stdint.h>

#include "base/error.h"

struct kernel_file {
    char text[8192];
};

const char *kernel_file_read(struct kernel_file *file, const char *path_format, ...) PRINTF_LIKE(2);
bool kernel_file_write(const char *text, const char *path_format, ...) PRINTF_LIKE(2);

// The number that follows `label` at the start of a line, or 0.
int64_t kernel_file_number(const char *text, const char *label);

// Takes the next from a list of process ids, each followed by a space. Returns 0 at the end.
int kernel_file_next_id(const char **list);
