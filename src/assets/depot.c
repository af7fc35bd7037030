#include "assets/depot.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/hash.h"
#include "base/places.h"
#include "base/string_list.h"

// The folder is measured after each large file, and after one small file in so many.
enum {
    LARGE_SIZE = 4 << 20,
    SMALL_SHARE = 128,
    MAX_MEDIUM_SIZE = 256 << 20,
};

struct item {
    const char *path;
    uint64_t size;
    int64_t used_at;
};

static const char *folder_of(const char *depot, struct arena *arena) {
    return depot ? depot : places_cache(arena, "assets", &(struct error){0});
}

const char *depot_path(const char *depot, uint64_t hash, const char *ending, struct arena *arena) {
    const char *folder = folder_of(depot, arena);
    return folder ? arena_format(arena, "%s/" HASH_FORMAT "%s", folder, hash, ending) : NULL;
}

static bool touch(const char *path) {
    return path && (utimensat(AT_FDCWD, path, NULL, 0) == 0 || disk_is_file(path));
}

bool depot_touch(const char *depot, uint64_t hash) {
    struct arena arena = {0};
    bool found = touch(depot_path(depot, hash, "", &arena));
    arena_free(&arena);
    return found;
}

bool depot_put(const char *depot, uint64_t hash, const char *ending, struct span content,
               struct error *error) {
    struct arena arena = {0};
    const char *path = depot_path(depot, hash, ending, &arena);
    bool known = path && !*ending && disk_size_of(path) == content.size && touch(path);
    bool kept = known || (path ? disk_make_folder(disk_folder_of(path, &arena), error) &&
                                     disk_write(path, content, error)
                               : error_set(error, ERROR_SYSTEM,
                                           "there is nowhere to keep a cache; set XDG_CACHE_HOME"));
    if (kept && !known && (content.size >= LARGE_SIZE || hash % SMALL_SHARE == 0)) {
        depot_trim(depot, (uint64_t)DEPOT_MAX_MIB << 20);
    }
    arena_free(&arena);
    return kept;
}

bool depot_get(const char *depot, uint64_t hash, struct buffer *content) {
    struct arena arena = {0};
    const char *path = depot_path(depot, hash, "", &arena);
    size_t start = content->size;
    bool read = touch(path) && disk_read(path, MAX_MEDIUM_SIZE, content, &(struct error){0});
    bool sound = read && hash_bytes(content->bytes + start, content->size - start) == hash;
    if (read && !sound) {
        unlink(path);
    }
    content->size = sound ? content->size : start;
    arena_free(&arena);
    return sound;
}

static int compare_newest_first(const void *first, const void *second) {
    const struct item *one = first;
    const struct item *other = second;
    return (one->used_at < other->used_at) - (one->used_at > other->used_at);
}

void depot_trim(const char *depot, uint64_t most) {
    struct arena arena = {0};
    const char *folder = folder_of(depot, &arena);
    const char *const *names = disk_list(folder ? folder : "", &arena);
    size_t count = strings_count(names);
    struct item *items = ARENA_ARRAY(&arena, struct item, count);
    for (size_t i = 0; i < count; i++) {
        struct stat status = {0};
        items[i].path = arena_format(&arena, "%s/%s", folder, names[i]);
        lstat(items[i].path, &status);
        items[i].size = (uint64_t)status.st_size;
        items[i].used_at = status.st_mtime;
    }
    qsort(items, count, sizeof *items, compare_newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += items[i].size;
        if (total > most) {
            unlink(items[i].path);
        }
    }
    arena_free(&arena);
}
