#include "sandbox/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/places.h"
#include "base/string_list.h"

// Each entry has two bytes of one file to lock, so that a single descriptor holds any number.
enum lock {
    LOCK_IN_USE,  // Shared by all who use the entry; exclusive to remove it.
    LOCK_FILLING, // Exclusive.
};

enum {
    LOCK_DIGITS = 15, // Of a key, which choose its bytes.
    BLOCK_SIZE = 512,
    LEEWAY_PARTS = 64, // So an entry that is added costs the measuring of about as many.
};

static bool lock(int descriptor, const char *key, enum lock which, short type, int command) {
    char digits[LOCK_DIGITS + 1];
    snprintf(digits, sizeof digits, "%s", key);
    struct flock range = {
        .l_type = type, .l_start = (off_t)(strtoull(digits, NULL, 16) * 2 + which), .l_len = 1};
    int result;
    do {
        result = fcntl(descriptor, command, &range);
    } while (result != 0 && errno == EINTR);
    return result == 0;
}

// Locks belong to one opening of the file, and stand against every other.
static int open_locks(const char *folder) {
    struct arena arena = {0};
    int descriptor =
        open(arena_format(&arena, "%s/.locks", folder), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    arena_free(&arena);
    return descriptor;
}

// What is in here is run, and is other people's work, so nobody else may read or write it.
static bool open_cache(struct cache *cache, struct arena *arena, struct error *error) {
    const char *folder = cache->place ? cache->place : places_cache(arena, "bots", error);
    struct stat status;
    if (!folder) {
        return false;
    }
    if (stat(folder, &status) == 0 && status.st_uid != geteuid()) {
        return error_set(error, ERROR_SYSTEM,
                         "the cache %s belongs to another user; set XDG_CACHE_HOME to a folder of "
                         "your own",
                         folder);
    }
    cache->holds = chmod(folder, 0700) == 0 ? open_locks(folder) : -1;
    cache->folder = cache->holds >= 0 ? folder : NULL;
    return cache->folder || error_system(error, "cannot use the cache %s", folder);
}

void cache_close(struct cache *cache) {
    if (cache->folder) {
        close(cache->holds);
    }
    cache->folder = NULL;
}

bool cache_enter(struct cache *cache, const char *key, struct cache_entry *entry,
                 struct arena *arena, struct error *error) {
    if (!cache->folder && !open_cache(cache, arena, error)) {
        return false;
    }
    *entry = (struct cache_entry){.folder = arena_format(arena, "%s/%s", cache->folder, key),
                                  .cache = cache,
                                  .lock = open_locks(cache->folder)};
    if (entry->lock >= 0 && lock(cache->holds, key, LOCK_IN_USE, F_RDLCK, F_OFD_SETLKW) &&
        lock(entry->lock, key, LOCK_FILLING, F_WRLCK, F_OFD_SETLKW) &&
        (mkdir(entry->folder, 0700) == 0 || errno == EEXIST) &&
        utimensat(AT_FDCWD, entry->folder, NULL, 0) == 0) {
        return true;
    }
    error_system(error, "cannot use %s", entry->folder);
    close(entry->lock);
    return false;
}

// The folders on the way to a file. Their mode does not depend on the umask.
static bool make_folders(char *path, size_t start) {
    bool made = true;
    for (char *slash = strchr(path + start, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = (mkdir(path, 0755) == 0 || errno == EEXIST) && chmod(path, 0755) == 0;
        *slash = '/';
    }
    return made;
}

static bool write_draft(const char *draft, struct span content, bool durable) {
    unlink(draft);
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0) {
        return false;
    }
    bool written = disk_write_all(descriptor, content) && fchmod(descriptor, 0755) == 0 &&
                   (!durable || fdatasync(descriptor) == 0);
    return close(descriptor) == 0 && written;
}

bool cache_store(struct cache_entry *entry, const char *name, struct span content, bool durable,
                 struct error *error) {
    struct arena arena = {0};
    char *path = arena_format(&arena, "%s/%s", entry->folder, name);
    const char *draft = arena_format(&arena, "%s/draft", entry->folder);
    bool stored = disk_holds(path, content);
    if (!stored) {
        entry->has_grown = true;
        stored = (make_folders(path, strlen(entry->folder) + 1) &&
                  write_draft(draft, content, durable) && rename(draft, path) == 0) ||
                 error_system(error, "cannot write %s", path);
    }
    if (!stored) {
        unlink(draft);
    }
    arena_free(&arena);
    return stored;
}

bool cache_link(struct cache_entry *entry, const char *name, const char *target,
                struct error *error) {
    struct arena arena = {0};
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        target = arena_format(&arena, "../%s", target);
    }
    const char *path = arena_format(&arena, "%s/%s", entry->folder, name);
    bool is_new = symlink(target, path) == 0;
    bool linked = is_new || errno == EEXIST || error_system(error, "cannot write %s", path);
    entry->has_grown |= is_new;
    arena_free(&arena);
    return linked;
}

struct usage {
    const char *key;
    struct timespec used;
    uint64_t size;
};

static struct usage measure(const char *folder, const char *key, struct arena *arena) {
    struct usage usage = {.key = key};
    char *paths[] = {arena_format(arena, "%s/%s", folder, key), NULL};
    FTS *tree = fts_open(paths, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *each = tree ? fts_read(tree) : NULL; each; each = fts_read(tree)) {
        if (each->fts_info == FTS_F || each->fts_info == FTS_D) {
            usage.size += (uint64_t)each->fts_statp->st_size + BLOCK_SIZE;
            usage.used = each->fts_level == FTS_ROOTLEVEL ? each->fts_statp->st_mtim : usage.used;
        }
    }
    if (tree) {
        fts_close(tree);
    }
    return usage;
}

static int compare_newest_first(const void *first, const void *second) {
    struct timespec one = ((const struct usage *)first)->used;
    struct timespec other = ((const struct usage *)second)->used;
    return one.tv_sec != other.tv_sec ? (one.tv_sec < other.tv_sec) - (one.tv_sec > other.tv_sec)
                                      : (int)(other.tv_nsec - one.tv_nsec);
}

static void remove_unless_used(const char *folder, const char *key, struct arena *arena) {
    int descriptor = open_locks(folder);
    if (lock(descriptor, key, LOCK_IN_USE, F_WRLCK, F_OFD_SETLK)) {
        disk_remove(arena_format(arena, "%s/%s", folder, key));
    }
    close(descriptor);
}

int cache_claim_vacancy(const struct cache *cache, const char *key) {
    struct arena arena = {0};
    int descriptor = open_locks(cache->folder);
    if (!lock(descriptor, key, LOCK_IN_USE, F_WRLCK, F_OFD_SETLK) ||
        disk_is_folder(arena_format(&arena, "%s/%s", cache->folder, key))) {
        close(descriptor);
        descriptor = -1;
    }
    arena_free(&arena);
    return descriptor;
}

static size_t most_entries(const struct cache *cache) {
    return cache->place ? cache->most_entries : CACHE_MAX_BOTS;
}

static uint64_t most_size(const struct cache *cache) {
    return cache->place ? cache->most_size : (uint64_t)CACHE_MAX_MIB << 20;
}

// What may be added before every entry is measured again. All processes share it, in a file.
struct leeway {
    int64_t entries, size;
};

// A small cache has none, and so is measured whenever it grows.
static struct leeway leeway_for(const struct cache *cache, size_t count) {
    int64_t entries = (int64_t)(MIN(count, most_entries(cache)) / LEEWAY_PARTS);
    return (struct leeway){entries, entries > 0 ? (int64_t)(most_size(cache) / LEEWAY_PARTS) : 0};
}

// Returns false if it has run out. It is then renewed, and the caller must make room for it.
static bool spend_leeway(const struct cache *cache, uint64_t size, struct arena *arena) {
    int file =
        open(arena_format(arena, "%s/.leeway", cache->folder), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    struct leeway left = {0};
    bool known = flock(file, LOCK_EX) == 0 && pread(file, &left, sizeof left, 0) == sizeof left;
    bool suffices = known && left.entries > 0 && left.size >= (int64_t)size;
    left = suffices ? (struct leeway){left.entries - 1, left.size - (int64_t)size}
                    : leeway_for(cache, strings_count(disk_list(cache->folder, arena)));
    bool noted = pwrite(file, &left, sizeof left, 0) == sizeof left;
    close(file);
    return suffices && noted;
}

static void make_room(const struct cache *cache, struct arena *arena) {
    const char *const *keys = disk_list(cache->folder, arena);
    size_t count = strings_count(keys);
    struct leeway leeway = leeway_for(cache, count);
    struct usage *usages = ARENA_ARRAY(arena, struct usage, count);
    for (size_t i = 0; i < count; i++) {
        usages[i] = measure(cache->folder, keys[i], arena);
    }
    qsort(usages, count, sizeof *usages, compare_newest_first);
    uint64_t size = (uint64_t)leeway.size;
    for (size_t i = 0; i < count; i++) {
        size += usages[i].size;
        if (i + (size_t)leeway.entries >= most_entries(cache) || size > most_size(cache)) {
            remove_unless_used(cache->folder, usages[i].key, arena);
        }
    }
}

bool cache_leave(struct cache_entry *entry) {
    const struct cache *cache = entry->cache;
    const char *key = disk_name_of(entry->folder);
    struct arena arena = {0};
    close(entry->lock);
    bool needs_room =
        entry->has_grown && !spend_leeway(cache, measure(cache->folder, key, &arena).size, &arena);
    if (needs_room) {
        make_room(cache, &arena);
    }
    arena_free(&arena);
    return needs_room;
}
