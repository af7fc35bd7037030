#include "base/places.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"

// The link is read and not followed: it still names the folder once the program has been replaced.
const char *places_shared(struct arena *arena, const char *name) {
    char program[PATH_MAX];
    ssize_t size = readlink("/proc/self/exe", program, sizeof program - 1);
    program[size > 0 ? size : 0] = '\0';
    return arena_format(arena, "%s/share/%s", disk_folder_of(program, arena), name);
}

// Fray's part of the folder that an XDG variable names, or else of its usual place in the home.
static const char *user_folder(struct arena *arena, const char *variable, const char *usual) {
    const char *chosen = getenv(variable);
    if (chosen && chosen[0] == '/') {
        return arena_format(arena, "%s/fray", chosen);
    }
    const char *home = getenv("HOME");
    return home && home[0] == '/' ? arena_format(arena, "%s/%s/fray", home, usual) : NULL;
}

const char *places_settings(struct arena *arena, const char *name) {
    const char *folder = user_folder(arena, "XDG_CONFIG_HOME", ".config");
    return folder ? arena_format(arena, "%s/%s", folder, name) : NULL;
}

const char *places_data(struct arena *arena) {
    return user_folder(arena, "XDG_DATA_HOME", ".local/share");
}

// For a user without a home. Bots import code from the cache, so nobody else may write there.
static const char *private_temporary(struct arena *arena) {
    const char *path = arena_format(arena, "/tmp/fray-cache-%d", getuid());
    struct stat status;
    mkdir(path, 0700);
    bool ours = lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == getuid() &&
                (status.st_mode & 077) == 0;
    return ours ? path : NULL;
}

const char *places_cache(struct arena *arena, const char *name, struct error *error) {
    const char *root = user_folder(arena, "XDG_CACHE_HOME", ".cache");
    if (!root || !disk_make_folder(root, error) || access(root, W_OK) != 0) {
        root = private_temporary(arena);
    }
    if (!root) {
        error_set(error, ERROR_SYSTEM, "there is nowhere to keep a cache; set XDG_CACHE_HOME");
        return NULL;
    }
    const char *path = arena_format(arena, "%s/%s", root, name);
    return disk_make_folder(path, error) ? path : NULL;
}
