#include "sandbox/mounts.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/places.h"
#include "sandbox/toolchain.h"

// The rest of /usr may hold anybody's work.
const char *const MOUNTS_SYSTEM[] = {
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/include",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    NULL,
};

// No mount may be one of these or lie above it.
static const char *const PRIVATE_FOLDERS[] = {"/etc", "/home", "/root",      "/proc",    "/sys",
                                              "/dev", "/run",  "/usr/local", "/var/lib", "/tmp"};

bool mounts_is_system(const char *path) {
    for (size_t i = 0; path && MOUNTS_SYSTEM[i]; i++) {
        if (disk_is_within(path, MOUNTS_SYSTEM[i])) {
            return true;
        }
    }
    return false;
}

// The private folder that a mount would show; or NULL.
static const char *find_exposed(const char *real, struct arena *arena) {
    const char *home = getenv("HOME");
    struct words folders = words_of(disk_folder_of(places_shared(arena, "sdk"), arena), arena);
    words_add(&folders, home ? home : "/", arena);
    for (size_t i = 0; i < COUNT_OF(PRIVATE_FOLDERS); i++) {
        words_add(&folders, PRIVATE_FOLDERS[i], arena);
    }
    for (size_t i = 0; i < folders.count; i++) {
        const char *secret = disk_absolute(folders.items[i], arena);
        if (secret && disk_is_within(secret, real)) {
            return secret;
        }
    }
    return NULL;
}

static bool check_mount(const char *path, struct arena *arena, struct error *error) {
    const char *real = disk_absolute(path, arena);
    struct stat status;
    if (path[0] != '/') {
        return error_set(error, ERROR_VALUE, "expected a whole path, such as {settings}/%s", path);
    }
    if (!real || stat(real, &status) != 0) {
        return error_system(error, "cannot show %s in the sandbox", path);
    }
    const char *exposed = find_exposed(real, arena);
    if (exposed) {
        return error_set(error, ERROR_REFUSED,
                         "%s would show bots all of %s; name only what the language needs", path,
                         exposed);
    }
    return geteuid() != 0 || status.st_mode & S_IROTH ||
           error_set(error, ERROR_SYSTEM,
                     "a confined bot could not read %s; run chmod -R a+rX on it", path);
}

static bool is_shown(struct words paths, const char *path) {
    for (size_t i = 0; i < paths.count; i++) {
        if (disk_is_within(path, paths.items[i])) {
            return true;
        }
    }
    return mounts_is_system(path);
}

bool mounts_list(const struct language *language, struct words *paths, struct arena *arena,
                 struct error *error) {
    const struct toolchain *toolchain = language->toolchain;
    struct words wanted = {0};
    if (!setting_fill(&language->mounts, toolchain->blanks, &wanted, arena, error)) {
        return false;
    }
    size_t named = wanted.count;
    const struct blank *printed = blank_find(toolchain->blanks, "mounts");
    for (size_t i = 0; printed && i < printed->words.count; i++) {
        words_add(&wanted, printed->words.items[i], arena);
    }
    for (size_t i = 0; i < toolchain->tools.count; i++) {
        words_add(&wanted, toolchain->tools.items[i], arena);
    }
    for (size_t i = 0; i < wanted.count; i++) {
        // A link among the system's files is shown already, but what it leads to may not be.
        const char *real =
            mounts_is_system(wanted.items[i]) ? disk_absolute(wanted.items[i], arena) : NULL;
        const char *path = real ? real : wanted.items[i];
        if (is_shown(*paths, path)) {
            continue;
        }
        if (!check_mount(path, arena, error)) {
            return error_prefix(error,
                                "%s: ", i < named ? language->mounts.origin : language->name);
        }
        words_add(paths, path, arena);
    }
    return true;
}
