#include "sandbox/kernel_file.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    NEARLY_A_PAGE = 3 << 10 // One read gives only as many whole lines as fit in a page.
};

VPRINTF_LIKE(2)
static int open_formatted(int mode, const char *format, va_list list) {
    char path[PATH_MAX];
    vsnprintf(path, sizeof path, format, list);
    return open(path, mode | O_CLOEXEC);
}

const char *kernel_file_read(struct kernel_file *file, const char *path_format, ...) {
    va_list list;
    va_start(list, path_format);
    int descriptor = open_formatted(O_RDONLY, path_format, list);
    va_end(list);
    size_t size = 0;
    for (ssize_t more = descriptor >= 0 ? NEARLY_A_PAGE : 0; more >= NEARLY_A_PAGE;) {
        more = read(descriptor, file->text + size, sizeof file->text - 1 - size);
        size += more > 0 ? (size_t)more : 0;
    }
    file->text[size] = '\0';
    if (descriptor >= 0) {
        close(descriptor);
    }
    return file->text;
}

bool kernel_file_write(const char *text, const char *path_format, ...) {
    va_list list;
    va_start(list, path_format);
    int descriptor = open_formatted(O_WRONLY, path_format, list);
    va_end(list);
    bool written = descriptor >= 0 && write(descriptor, text, strlen(text)) > 0;
    if (descriptor >= 0) {
        close(descriptor);
    }
    return written;
}

int64_t kernel_file_number(const char *text, const char *label) {
    const char *found = strstr(text, label);
    while (found && found != text && found[-1] != '\n') {
        found = strstr(found + 1, label);
    }
    return found ? strtoll(found + strlen(label), NULL, 10) : 0;
}

int kernel_file_next_id(const char **list) {
    char *end;
    int id = (int)strtol(*list, &end, 10);
    *list = end;
    return *end == ' ' ? id : 0; // A list may have been cut short in the middle of one.
}
