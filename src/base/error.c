#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

// Messages quote their input and get cut short, yet end up in JSON and protobuf strings.
VPRINTF_LIKE(3)
static void write_at(struct error *error, size_t offset, const char *format, va_list list) {
    vsnprintf(error->message + offset, sizeof error->message - offset, format, list);
    text_mend(error->message, strlen(error->message));
}

bool error_set_list(struct error *error, enum error_code code, const char *format, va_list list) {
    error->code = code;
    write_at(error, 0, format, list);
    return false;
}

bool error_set(struct error *error, enum error_code code, const char *format, ...) {
    va_list list;
    va_start(list, format);
    error_set_list(error, code, format, list);
    va_end(list);
    return false;
}

bool error_prefix(struct error *error, const char *format, ...) {
    struct error inner = *error;
    va_list list;
    va_start(list, format);
    write_at(error, 0, format, list);
    va_end(list);
    return error_append(error, "%s", inner.message);
}

bool error_append(struct error *error, const char *format, ...) {
    va_list list;
    va_start(list, format);
    write_at(error, strlen(error->message), format, list);
    va_end(list);
    return false;
}

bool error_system(struct error *error, const char *format, ...) {
    int cause = errno;
    va_list list;
    va_start(list, format);
    error_set_list(error, cause == ENOENT ? ERROR_NOT_FOUND : ERROR_SYSTEM, format, list);
    va_end(list);
    return error_append(error, ": %s", strerror(cause));
}

void error_hide_folder(struct error *error, const char *folder) {
    size_t size = strlen(folder);
    for (char *found; size > 1 && (found = strstr(error->message, folder));) {
        const char *rest = found + size + (found[size] == '/');
        memmove(found, rest, strlen(rest) + 1);
    }
}
