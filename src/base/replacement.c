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

struct names {
    char target[PATH_MAX];
    char older[PATH_MAX + sizeof REPLACEMENT_ENDING];
};

static bool find_names(const char *path, struct names *names) {
    return replacement_find_target(path, names->target) &&
           snprintf(names->older, sizeof names->older, "%s" REPLACEMENT_ENDING, names->target) > 0;
}

// A file that is write-protected is not to be replaced, though its folder would allow that. One
// that is a mount point cannot be moved, and is written over.
bool replacement_begin(const char *path, struct error *error) {
    struct names names;
    return !find_names(path, &names) ||
           (access(names.target, W_OK) == 0 && rename(names.target, names.older) == 0) ||
           errno == ENOENT || errno == EBUSY || error_system(error, "cannot write %s", path);
}

void replacement_end(const char *path, bool written) {
    struct names names;
    struct stat older;
    if (!find_names(path, &names) || stat(names.older, &older) != 0) {
        return;
    }
    if (written) {
        chmod(names.target, older.st_mode);
        unlink(names.older);
    } else {
        rename(names.older, names.target);
    }
}
