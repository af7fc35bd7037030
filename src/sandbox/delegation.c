#include "sandbox/delegation.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"
#include "sandbox/cgroup.h"
#include "sandbox/kernel_file.h"

static const char VARIABLE[] = "FRAY_CGROUP";

static bool offers_memory(const char *cgroup) {
    struct kernel_file file;
    return strstr(kernel_file_read(&file, "%s/cgroup.controllers", cgroup), "memory");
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
    char own[CGROUP_PATH_SIZE];
    bool accepted =
        cgroup_find(own, getpid(), NULL) && offers_memory(own)
            ? arrange(own, &arena, error)
            : error_set(error, ERROR_SYSTEM, "its cgroup has no version 2 memory controller");
    arena_free(&arena);
    return accepted;
}
