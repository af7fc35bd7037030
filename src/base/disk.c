#include "base/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/replacement.h"
#include "base/shortage.h"

enum {
    READ_SIZE = 1 << 16,
    MAX_OPEN_FOLDERS = 16,
};

bool disk_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool disk_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

uint64_t disk_size_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

uint64_t disk_stamp_of(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    int64_t marks[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return hash_more(hash_bytes(marks, sizeof marks), path, strlen(path));
}

static bool refuse_size(const char *path, size_t most, struct error *error) {
    return error_set(error, ERROR_VALUE, "%s is larger than the limit of %zu MiB", path,
                     most >> 20);
}

bool disk_read(const char *path, size_t most, struct buffer *out, struct error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return error_system(error, "cannot read %s", path);
    }
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
        (size_t)status.st_size > most) {
        close(descriptor);
        return refuse_size(path, most, error);
    }
    size_t start = out->size;
    ssize_t size;
    do {
        size = read(descriptor, buffer_reserve(out, READ_SIZE), READ_SIZE);
        out->size += size > 0 ? (size_t)size : 0;
    } while ((size > 0 && out->size - start <= most) || (size < 0 && errno == EINTR));
    if (size < 0) {
        error_system(error, "cannot read %s", path);
    } else if (size > 0) {
        refuse_size(path, most, error);
    }
    close(descriptor);
    return size == 0;
}

bool disk_holds(const char *path, struct span content) {
    struct buffer stored = {0};
    struct error ignored;
    bool same = disk_is_file(path) && disk_read(path, content.size, &stored, &ignored) &&
                span_equal(buffer_span(&stored), content);
    buffer_free(&stored);
    return same;
}

bool disk_write_all(int descriptor, struct span content) {
    for (size_t done = 0; done < content.size;) {
        ssize_t size = write(descriptor, content.bytes + done, content.size - done);
        if (size < 0 && errno != EINTR) {
            return false;
        }
        done += size > 0 ? (size_t)size : 0;
    }
    return true;
}

static bool write_in_place(const char *path, struct span content) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return false;
    }
    bool written = disk_write_all(descriptor, content);
    return close(descriptor) == 0 && written;
}

bool disk_write(const char *path, struct span content, struct error *error) {
    char target[PATH_MAX];
    if (!replacement_find_target(path, target)) {
        return write_in_place(path, content) || error_system(error, "cannot write %s", path);
    }
    char draft[PATH_MAX + sizeof ".2147483647.part"];
    snprintf(draft, sizeof draft, "%s.%d.part", target, gettid());
    if (!write_in_place(draft, content) || rename(draft, target) != 0) {
        error_system(error, "cannot write %s", path);
        unlink(draft);
        return false;
    }
    return true;
}

bool disk_sync(const char *path, struct error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool synced = (descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL)) ||
                  error_system(error, "cannot write %s", path);
    close(descriptor);
    return synced;
}

bool disk_check_writable(const char *path, struct error *error) {
    if (disk_is_folder(path)) {
        return error_set(error, ERROR_SYSTEM, "cannot write %s: it is a folder", path);
    }
    if (!*path) {
        return error_set(error, ERROR_SYSTEM, "cannot write a file without a name");
    }
    char target[PATH_MAX];
    if (!replacement_find_target(path, target)) {
        return true;
    }
    struct arena arena = {0};
    const char *folder = arena_format(&arena, "%s/", disk_folder_of(target, &arena));
    bool writable = access(folder, W_OK) == 0 || error_system(error, "cannot write %s", path);
    arena_free(&arena);
    return writable;
}

bool disk_make_folder(const char *path, struct error *error) {
    char part[PATH_MAX];
    size_t size = strnlen(path, sizeof part - 1);
    for (size_t end = 1; end <= size; end++) {
        if (end == size || path[end] == '/') {
            snprintf(part, sizeof part, "%.*s", (int)end, path);
            if (mkdir(part, 0777) != 0 && errno != EEXIST) {
                return error_system(error, "cannot make the folder %s", part);
            }
        }
    }
    return disk_is_folder(path) || error_set(error, ERROR_SYSTEM, "'%s' is not a folder", path);
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void disk_remove(const char *path) {
    nftw(path, remove_one, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

const char *const *disk_list(const char *path, struct arena *arena) {
    struct dirent **entries = NULL;
    int found = scandir(path, &entries, is_visible, alphasort);
    shortage_check(found < 0 && errno == ENOMEM);
    size_t count = found > 0 ? (size_t)found : 0;
    const char **names = ARENA_ARRAY(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        names[i] = arena_string(arena, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return names;
}

const char *disk_absolute(const char *path, struct arena *arena) {
    char absolute[PATH_MAX];
    return realpath(path, absolute) ? arena_string(arena, absolute) : NULL;
}

static const char *identity_of(const char *path, struct arena *arena) {
    const char *absolute = disk_absolute(path, arena);
    const char *folder = disk_absolute(disk_folder_of(path, arena), arena);
    if (absolute || !folder) {
        return absolute ? absolute : path;
    }
    return arena_format(arena, "%s/%s", folder, disk_name_of(path));
}

bool disk_is_same(const char *first, const char *second) {
    struct arena arena = {0};
    bool same = strcmp(identity_of(first, &arena), identity_of(second, &arena)) == 0;
    arena_free(&arena);
    return same && (disk_is_file(first) || access(first, F_OK) != 0);
}

bool disk_is_within(const char *path, const char *folder) {
    size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 &&
           (size == 0 || folder[size - 1] == '/' || !path[size] || path[size] == '/');
}

const char *disk_folder_of(const char *path, struct arena *arena) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return ".";
    }
    return slash == path ? "/" : arena_copy(arena, path, (size_t)(slash - path));
}

const char *disk_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
