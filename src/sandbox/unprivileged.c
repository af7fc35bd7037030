#include "sandbox/unprivileged.h"

#include <fcntl.h>
#include <grp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NOBODY = 65534
};

static bool bind_source(int source, const char *place, struct arena *arena) {
    struct stat status;
    return fstat(source, &status) == 0 &&
           (S_ISDIR(status.st_mode) ? mkdir(place, 0755) : mknod(place, S_IFREG, 0)) == 0 &&
           mount(arena_format(arena, "/proc/self/fd/%d", source), place, NULL, MS_BIND | MS_REC,
                 NULL) == 0;
}

const struct mount *unprivileged_become(const struct mount *mounts, struct arena *arena,
                                        struct error *error) {
    if (unshare(CLONE_NEWNS) != 0 || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0) {
        error_system(error, "cannot make a mount namespace");
        return NULL;
    }
    size_t count = 0;
    while (mounts[count].source) {
        count++;
    }
    int *sources = ARENA_ARRAY(arena, int, count + 1);
    for (size_t i = 0; i < count; i++) { // Before /tmp is covered, as they may be in it.
        sources[i] = open(mounts[i].source, O_PATH | O_CLOEXEC);
    }
    struct mount *moved = ARENA_ARRAY(arena, struct mount, count + 1);
    bool bound = mount("tmpfs", "/tmp", "tmpfs", 0, "mode=755") == 0;
    for (size_t i = 0; bound && i < count; i++) {
        moved[i] = (struct mount){arena_format(arena, "/tmp/%zu", i), mounts[i].target};
        bound = bind_source(sources[i], moved[i].source, arena);
    }
    if (!bound) {
        error_system(error, "cannot gather the sandbox's folders");
        return NULL;
    }
    // Only the owner of the pipe can open it again, as /dev/stdout.
    if (fchown(STDOUT_FILENO, NOBODY, NOBODY) != 0 || setgroups(0, NULL) != 0 ||
        setgid(NOBODY) != 0 || setuid(NOBODY) != 0) {
        error_system(error, "cannot become user %d", NOBODY);
        return NULL;
    }
    return moved;
}
