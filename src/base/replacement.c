#include "base/replacement.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"

enum {
    MAX_LINKS = 40 // As the kernel has it.
};

// A link in /proc stands for a file that is open already, whatever its name is.
static bool follow_link(char path[PATH_MAX]) {
    struct arena arena = {0};
    char next[PATH_MAX] = {0};
    const char *folder = disk_absolute(disk_folder_of(path, &arena), &arena);
    bool followed = folder && !disk_is_within(folder, "/proc") &&
                    readlink(path, next, sizeof next - 1) > 0 &&
                    (next[0] == '/' ? snprintf(path, PATH_MAX, "%s", next)
                                    : snprintf(path, PATH_MAX, "%s/%s", folder, next)) < PATH_MAX;
    arena_free(&arena);
    return followed;
}

bool replacement_find_target(const char *path, char target[PATH_MAX]) {
    bool going = snprintf(target, PATH_MAX, "%s", path) < PATH_MAX;
    for (int links = 0; going && links < MAX_LINKS; links++) {
        struct stat status;
        if (lstat(target, &status) != 0 || S_ISREG(status.st_mode)) {
            return true;
        }
        going = S_ISLNK(status.st_mode) && follow_link(target);
    }
    return false;
}

struct paths {
    char target[PATH_MAX];
    char older[PATH_MAX + sizeof REPLACEMENT_ENDING];
};

static bool find_paths(const char *path, struct paths *paths) {
    return replacement_find_target(path, paths->target) &&
           snprintf(paths->older, sizeof paths->older, "%s" REPLACEMENT_ENDING, paths->target) > 0;
}

// A file that is write-protected is not to be replaced, though its folder would allow that. One
// that is a mount point cannot be moved, and is written over.
bool replacement_begin(const char *path, struct error *error) {
    struct paths paths;
    return !find_paths(path, &paths) ||
           (access(paths.target, W_OK) == 0 && rename(paths.target, paths.older) == 0) ||
           errno == ENOENT || errno == EBUSY || error_system(error, "cannot write %s", path);
}

void replacement_end(const char *path, bool written) {
    struct paths paths;
    struct stat older;
    if (!find_paths(path, &paths) || stat(paths.older, &older) != 0) {
        return;
    }
    if (written) {
        chmod(paths.target, older.st_mode);
        unlink(paths.older);
    } else {
        rename(paths.older, paths.target);
    }
}
