#include "cli/environment.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

// A shell drops the zero bytes of UTF-16, which leaves ASCII.
const char *environment_get(const char *name) {
    static const char *const MARKS[] = {"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"};
    const char *value = getenv(name);
    for (size_t i = 0; value && i < COUNT_OF(MARKS); i++) {
        value += strncmp(value, MARKS[i], strlen(MARKS[i])) == 0 ? strlen(MARKS[i]) : 0;
    }
    return value;
}

const char *environment_read(const char *name, struct arena *arena) {
    static const char WRAPPING[] = " \t\r\n\"'";
    const char *value = environment_get(name);
    if (!value) {
        return NULL;
    }
    value += strspn(value, WRAPPING);
    size_t size = strlen(value);
    while (size > 0 && strchr(WRAPPING, value[size - 1])) {
        size--;
    }
    return arena_copy(arena, value, size);
}

void environment_wipe(const char *name) {
    char *variable = getenv(name);
    if (variable) {
        explicit_bzero(variable, strlen(variable));
        unsetenv(name);
    }
}

const char *environment_take_secret(const char *name, struct arena *arena) {
    const char *secret = environment_read(name, arena);
    environment_wipe(name);
    return secret;
}
