#include "net/request.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/reader.h"

static const char *find(const struct field *field, const char *name) {
    while (field->name && strcmp(field->name, name) != 0) {
        field++;
    }
    return field->name ? field->value : NULL;
}

const char *request_header(const struct request *request, const char *lower_case_name) {
    return find(request->headers, lower_case_name);
}

const char *request_parameter(const struct request *request, const char *name) {
    return find(request->parameters, name);
}

const char *request_cookie(const struct request *request, const char *name, struct arena *arena) {
    size_t size = strlen(name);
    for (const char *next = request_header(request, "cookie"); next; next = strchr(next, ';')) {
        next += strspn(next, "; \t");
        if (strncmp(next, name, size) == 0 && next[size] == '=') {
            const char *value = next + size + 1;
            return arena_copy(arena, value, strcspn(value, "; \t"));
        }
    }
    return NULL;
}

static int read_hexadecimal_digit(struct reader *reader) {
    int digit = tolower(reader_byte(reader));
    if (!isxdigit(digit)) {
        reader_fail(reader);
        return 0;
    }
    return isdigit(digit) ? digit - '0' : digit - 'a' + 10;
}

bool request_decode(struct span text, char plus, struct arena *arena, struct span *decoded) {
    struct reader reader = reader_of(text);
    uint8_t *bytes = arena_allocate(arena, text.size + 1);
    size_t size = 0;
    while (reader.left > 0 && !reader.failed) {
        int byte = reader_byte(&reader);
        if (byte == '%') {
            byte = read_hexadecimal_digit(&reader) << 4;
            byte |= read_hexadecimal_digit(&reader);
        } else if (byte == '+') {
            byte = (uint8_t)plus;
        }
        bytes[size++] = (uint8_t)byte;
    }
    *decoded = (struct span){bytes, size};
    return !reader.failed;
}

bool request_accepts_gzip(const struct request *request) {
    const char *accepted = request_header(request, "accept-encoding");
    const char *gzip = accepted ? strcasestr(accepted, "gzip") : NULL;
    if (!gzip) {
        return false;
    }
    const char *weight = memchr(gzip, '=', strcspn(gzip, ","));
    return !weight || strtod(weight + 1, NULL) > 0;
}
