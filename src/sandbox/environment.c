#include "sandbox/environment.h"

#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/memory.h"
#include "sandbox/process.h"

enum {
    NEARLY_FULL_SIZE = 16 << 20
};

static const char *const BASICS[] = {"PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH"};

// The name may be followed by "=" and a value.
static const char **find_variable(const struct words *environment, const char *name) {
    size_t size = strcspn(name, "=");
    for (size_t i = 0; i < environment->count; i++) {
        if (strncmp(environment->items[i], name, size) == 0 && environment->items[i][size] == '=') {
            return &environment->items[i];
        }
    }
    return NULL;
}

void environment_set(struct words *environment, const char *name, const char *value,
                     struct arena *arena) {
    const char *entry = arena_format(arena, "%s=%s", name, value);
    const char **earlier = find_variable(environment, name);
    if (earlier) {
        *earlier = entry;
    } else {
        words_add(environment, entry, arena);
    }
}

void environment_set_socket(struct words *environment, struct arena *arena) {
    environment_set(environment, "FRAY_FD", arena_format(arena, "%d", PROCESS_SOCKET), arena);
    environment_set(environment, "FRAY_ANSWER_FD", arena_format(arena, "%d", PROCESS_ANSWERS),
                    arena);
}

void environment_spare_cache(struct words *environment, const char *folder, struct arena *arena) {
    struct statvfs room;
    if (folder && statvfs(folder, &room) == 0 && room.f_bavail * room.f_frsize < NEARLY_FULL_SIZE) {
        environment_set(environment, "PYTHONDONTWRITEBYTECODE", "1", arena);
    }
}

static void inherit(struct words *environment, const char *name, struct arena *arena) {
    const char *value = getenv(name);
    const char **earlier = find_variable(environment, name);
    if (value && value[0] && earlier) {
        *earlier = arena_format(arena, "%s:%s", *earlier, value);
    } else if (value && value[0]) {
        environment_set(environment, name, value, arena);
    }
}

void environment_inherit(struct words *environment, struct words names, struct arena *arena) {
    for (size_t i = 0; i < names.count; i++) {
        inherit(environment, names.items[i], arena);
    }
}

void environment_inherit_basics(struct words *environment, struct arena *arena) {
    for (size_t i = 0; i < COUNT_OF(BASICS); i++) {
        inherit(environment, BASICS[i], arena);
    }
}

void environment_inherit_rest(struct words *environment, struct arena *arena) {
    for (char **entry = environ; *entry; entry++) {
        if (!find_variable(environment, *entry)) {
            words_add(environment, *entry, arena);
        }
    }
}
