// The bundles that are on the disk as they are: a folder, or one file.
#include "sandbox/bundle_private.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"

// A walk that cannot be finished is a flaw, and no failure: a bot that runs in place needs only its
// entry point.
struct walk {
    struct bundle *bundle;
    const char *root;
    size_t folder_count;
};

static const char *path_of(const struct walk *walk, const char *name) {
    return arena_format(&walk->bundle->arena, "%s/%s", walk->root, name);
}

static bool leads_back(const char *link, struct arena *arena) {
    const char *target = disk_absolute(link, arena);
    const char *here = disk_absolute(disk_folder_of(link, arena), arena);
    return !target || !here || disk_is_within(here, target);
}

// Pipes, devices and links that lead nowhere are passed over.
static void list_one(struct walk *walk, const char *name, struct words *folders) {
    struct bundle *bundle = walk->bundle;
    struct bundle_file file = {.name = name, .path = path_of(walk, name)};
    struct stat status;
    if (lstat(file.path, &status) != 0) {
        return;
    }
    bool is_link = S_ISLNK(status.st_mode);
    if (bundle_is_stray(disk_name_of(name), is_link || S_ISDIR(status.st_mode))) {
        bundle->has_strays = true;
        return;
    }
    if (is_link && bundle->confined) {
        file.flaw = "is a link, which a confined bot cannot have; put a copy in its place";
    } else if (is_link &&
               (leads_back(file.path, &bundle->arena) || stat(file.path, &status) != 0)) {
        return;
    }
    if (S_ISDIR(status.st_mode)) {
        words_add(folders, arena_format(&bundle->arena, "%s/", name), &bundle->arena);
    } else if (S_ISREG(status.st_mode) || file.flaw) {
        file.size = (uint64_t)status.st_size;
        bundle_add(bundle, file);
    }
}

static bool is_virtual_environment(const struct bundle *bundle, size_t first_file) {
    bool marked = false;
    for (size_t i = first_file; i < bundle->count; i++) {
        if (bundle_language_of(bundle, bundle->files[i].name)) {
            return false;
        }
        marked = marked || strcmp(disk_name_of(bundle->files[i].name), BUNDLE_VENV_MARK) == 0;
    }
    return marked;
}

// `prefix` is empty, or a folder's name with a slash.
static void list_folder(struct walk *walk, const char *prefix) {
    struct bundle *bundle = walk->bundle;
    DIR *folder = opendir(path_of(walk, prefix));
    if (!folder) {
        error_system(&bundle->flaw, "cannot read %s/%s", bundle->path, prefix);
        return;
    }
    size_t first_file = bundle->count;
    struct words folders = {0};
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            list_one(walk, arena_format(&bundle->arena, "%s%s", prefix, entry->d_name), &folders);
        }
    }
    closedir(folder);
    if (prefix[0] && is_virtual_environment(bundle, first_file)) {
        bundle->count = first_file;
        return;
    }
    for (size_t i = 0; i < folders.count; i++) {
        if (bundle->count > BUNDLE_MAX_FILES || ++walk->folder_count > BUNDLE_MAX_FOLDERS) {
            bundle_refuse_crowd(bundle, &bundle->flaw);
            return;
        }
        list_folder(walk, folders.items[i]);
    }
}

void bundle_list_folder(struct bundle *bundle, const char *path) {
    list_folder(&(struct walk){.bundle = bundle, .root = path}, "");
}

// Since it was listed, the file or a folder above it may have become a link.
static int open_listed(const struct bundle *bundle, const struct bundle_file *file) {
    int descriptor = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0 || !bundle->confined) {
        return descriptor;
    }
    struct arena arena = {0};
    const char *opened =
        disk_absolute(arena_format(&arena, "/proc/self/fd/%d", descriptor), &arena);
    bool same = opened && strcmp(opened, file->path) == 0;
    arena_free(&arena);
    if (!same) {
        close(descriptor);
        errno = ELOOP;
    }
    return same ? descriptor : -1;
}

bool bundle_read_from_disk(const struct bundle *bundle, const struct bundle_file *file,
                           struct buffer *out, struct error *error) {
    int descriptor = open_listed(bundle, file);
    ssize_t size = descriptor >= 0 ? 1 : -1;
    while (size > 0 && out->size < file->size) {
        size_t left = file->size - out->size;
        size = read(descriptor, buffer_reserve(out, left), left);
        out->size += size > 0 ? (size_t)size : 0;
    }
    bool whole = size >= 0 || error_system(error, "cannot read %s", file->path);
    if (descriptor >= 0) {
        close(descriptor);
    }
    return whole;
}
