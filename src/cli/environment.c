#include "cli/environment.h"

#include <stdlib.h>
#include <string.h>

const char *environment_read(const char *name, struct arena *arena) {
    static const char WRAPPING[] = " \t\r\n\"'";
    const char *value = getenv(name);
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
