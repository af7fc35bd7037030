#include "sandbox/delegation.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/arena.h"
#include "sandbox/kernel_file.h"

static const char VARIABLE[] = "FRAY_CGROUP";

// NULL unless it has a memory controller to hand down.
static const char *find_own(struct arena *arena) {
    struct kernel_file file;
    const char *line = strstr(kernel_file_read(&file, "/proc/self/cgroup"), "0::/");
    if (!line) {
        return NULL;
    }
    line += strlen("0::");
    const char *own = arena_format(arena, "/sys/fs/cgroup%.*s", (int)strcspn(line, "\n"), line);
    return strstr(kernel_file_read(&file, "%s/cgroup.controllers", own), "memory") ? own : NULL;
}

static bool arrange(const char *own, struct arena *arena, struct error *error) {
    const char *leaf = arena_format(arena, "%s/main", own);
    if ((mkdir(leaf, 0755) != 0 && errno != EEXIST) ||
        !kernel_file_write("0", "%s/cgroup.procs", leaf)) {
        return error_system(error, "cannot move into %s", leaf);
    }
    if (!kernel_file_write("+memory", "%s/cgroup.subtree_control", own)) {
        return errno == EBUSY ? error_set(error, ERROR_SYSTEM, "%s holds other processes", own)
                              : error_system(error, "cannot hand down the controllers of %s", own);
    }
    kernel_file_write("+pids", "%s/cgroup.subtree_control", own); // A ulimit holds that one too.
    return setenv(VARIABLE, own, true) == 0 || error_system(error, "cannot set %s", VARIABLE);
}

bool delegation_accept(struct error *error) {
    const char *chosen = getenv(VARIABLE);
    if (!chosen || strcmp(chosen, "delegated") != 0) {
        return true;
    }
    unsetenv(VARIABLE);
    struct arena arena = {0};
    const char *own = find_own(&arena);
    bool accepted =
        own ? arrange(own, &arena, error)
            : error_set(error, ERROR_SYSTEM, "its cgroup has no version 2 memory controller");
    arena_free(&arena);
    return accepted;
}
