#include "net/request.h"

#include <string.h>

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
