#include "script/constants.h"

#include <ctype.h>

static char *add_capitals(char *out, const char *name) {
    for (size_t i = 0; name[i] && i < SCHEMA_MAX_NAME; i++) {
        if (i > 0 && isupper((unsigned char)name[i]) && islower((unsigned char)name[i - 1])) {
            *out++ = '_';
        }
        *out++ = (char)toupper((unsigned char)name[i]);
    }
    return out;
}

struct constant_name constant_name_of(const struct type *type, const struct member *value) {
    struct constant_name name = {0};
    char *end = add_capitals(name.text, type->name);
    *end++ = '_';
    add_capitals(end, value->name);
    return name;
}
