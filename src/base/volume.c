#include "base/volume.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/accents.h"
#include "base/disk.h"
#include "base/memory.h"

enum {
    BUCKET_COUNT = 1 << 10
};

struct entry {
    const char *name;
    uint32_t number; // In the archive.
    bool is_folder, is_listed, is_present;
    struct entry *next; // In its bucket.
};

struct volume {
    const char *folder;
    struct archive *archive;
    bool is_part; // The archive is another volume's.
    struct footprints *footprints;
    struct entry top;
    struct entry *buckets[BUCKET_COUNT];
    struct buffer entries; // Pointers, in the order of their finding.
    struct arena arena;
};

#define ENTRIES(volume) BUFFER_ITEMS(&(volume)->entries, struct entry *)
#define ENTRY_COUNT(volume) BUFFER_COUNT(&(volume)->entries, struct entry *)

static struct entry **bucket_of(struct volume *volume, const char *name, size_t size) {
    uint32_t hash = 0;
    for (size_t i = 0; i < size; i++) {
        hash = hash * 31 + (uint32_t)tolower((unsigned char)name[i]);
    }
    return &volume->buckets[hash % BUCKET_COUNT];
}

static bool is_called(const struct entry *entry, const char *name, size_t size) {
    return entry->is_present && strncasecmp(entry->name, name, size) == 0 && !entry->name[size];
}

static struct entry *find_exactly(struct volume *volume, const char *name) {
    struct entry *entry = *bucket_of(volume, name, strlen(name));
    while (entry && strcmp(entry->name, name) != 0) {
        entry = entry->next;
    }
    return entry;
}

static struct entry *enter(struct volume *volume, const char *name) {
    struct entry *entry = find_exactly(volume, name);
    if (!entry) {
        struct entry **bucket = bucket_of(volume, name, strlen(name));
        entry = ARENA_ARRAY(&volume->arena, struct entry, 1);
        *entry = (struct entry){arena_string(&volume->arena, name), .next = *bucket};
        *bucket = entry;
        buffer_append(&volume->entries, (const void *)&entry, sizeof(struct entry *));
    }
    entry->is_present = true;
    return entry;
}

struct volume *volume_of_folder(const char *path, struct error *error) {
    struct volume *volume = memory_zeroed(sizeof *volume);
    volume->top.name = "";
    volume->folder = disk_absolute(path, &volume->arena);
    if (!volume->folder) {
        error_system(error, "cannot open %s", path);
        volume_free(volume);
        return NULL;
    }
    return volume;
}

struct volume *volume_of_archive(struct archive *archive, const char *root) {
    struct volume *volume = memory_zeroed(sizeof *volume);
    struct arena scratch = {0};
    volume->archive = archive;
    for (uint32_t i = 0; archive && i < archive_count(archive); i++) {
        const char *name = archive_name(archive, i, &scratch);
        if (strncmp(name, root, strlen(root)) == 0) {
            struct entry *entry = enter(volume, name + strlen(root));
            entry->number = i;
            entry->is_folder = !*disk_name_of(name);
        }
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return volume;
}

struct volume *volume_of_part(const struct volume *whole, const char *root) {
    struct volume *volume = memory_zeroed(sizeof *volume);
    volume->archive = whole->archive;
    volume->is_part = true;
    for (size_t i = 0; i < ENTRY_COUNT(whole); i++) {
        const struct entry *original = ENTRIES(whole)[i];
        if (strncmp(original->name, root, strlen(root)) == 0) {
            struct entry *entry = enter(volume, original->name + strlen(root));
            entry->number = original->number;
            entry->is_folder = original->is_folder;
        }
    }
    return volume;
}

const char *volume_find_root(const struct archive *archive, const char *landmark,
                             struct arena *arena) {
    const char *root = NULL;
    for (uint32_t i = 0; i < archive_count(archive); i++) {
        const char *name = archive_name(archive, i, arena);
        size_t prefix = (size_t)(disk_name_of(name) - name);
        if (strcasecmp(name + prefix, landmark) == 0 && (!root || prefix < strlen(root))) {
            root = arena_copy(arena, name, prefix);
        }
    }
    return root;
}

void volume_free(struct volume *volume) {
    if (volume) {
        archive_close(volume->is_part ? NULL : volume->archive);
        buffer_free(&volume->entries);
        arena_free(&volume->arena);
        free(volume);
    }
}

const char *volume_folder(const struct volume *volume) {
    return volume->folder;
}

// NULL if nothing is there, or a link leads out.
static const char *path_within(const struct volume *volume, const char *name, struct arena *arena) {
    const char *path = disk_absolute(arena_format(arena, "%s/%s", volume->folder, name), arena);
    return path && disk_is_within(path, volume->folder) ? path : NULL;
}

static void index_folder(struct volume *volume, struct entry *folder) {
    struct arena scratch = {0};
    const char *path = path_within(volume, folder->name, &scratch);
    folder->is_listed = true;
    if (path && volume->footprints && folder != &volume->top) {
        footprints_add(volume->footprints, path);
    }
    for (const char *const *own = disk_list(path ? path : "", &scratch); *own; own++) {
        const char *name =
            *folder->name ? arena_format(&scratch, "%s/%s", folder->name, *own) : *own;
        struct stat status;
        bool found = lstat(arena_format(&scratch, "%s/%s", path, *own), &status) == 0;
        if (found && S_ISLNK(status.st_mode)) {
            const char *target = path_within(volume, name, &scratch);
            found = target && stat(target, &status) == 0;
        }
        if (found && (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))) {
            enter(volume, name)->is_folder = S_ISDIR(status.st_mode);
        }
    }
    arena_free(&scratch);
}

// Indexes each folder that the first `size` bytes of a name lead through, however it is spelled.
static void index_along(struct volume *volume, const char *name, size_t size) {
    if (!volume->folder) {
        return;
    }
    if (!volume->top.is_listed) {
        index_folder(volume, &volume->top);
    }
    int depth = 0;
    for (size_t end = 1; end <= size && depth < VOLUME_MAX_DEPTH; end++) {
        if (end < size && name[end] != '/') {
            continue;
        }
        depth++;
        for (struct entry *entry = *bucket_of(volume, name, end); entry; entry = entry->next) {
            if (entry->is_folder && !entry->is_listed && is_called(entry, name, end)) {
                index_folder(volume, entry);
            }
        }
    }
}

static size_t folder_size_of(const char *name) {
    const char *own = disk_name_of(name);
    return own > name ? (size_t)(own - name) - 1 : 0;
}

static const char *find_in_any_case(struct volume *volume, const char *name) {
    size_t size = strlen(name);
    const char *found = NULL;
    index_along(volume, name, folder_size_of(name));
    for (const struct entry *entry = *bucket_of(volume, name, size); entry; entry = entry->next) {
        if (!entry->is_folder && is_called(entry, name, size)) {
            if (strcmp(entry->name, name) == 0) {
                return entry->name;
            }
            found = !found || strcmp(entry->name, found) > 0 ? entry->name : found;
        }
    }
    return found;
}

const char *volume_find(struct volume *volume, const char *name) {
    struct arena scratch = {0};
    const char *found = find_in_any_case(volume, name);
    const char *other = found ? name : accents_respell(name, &scratch);
    found = other != name ? find_in_any_case(volume, other) : found;
    arena_free(&scratch);
    return found;
}

void volume_list(struct volume *volume, const char *folder, struct buffer *names) {
    size_t size = strlen(folder);
    index_along(volume, folder, size);
    for (size_t i = 0; i < ENTRY_COUNT(volume); i++) {
        const struct entry *entry = ENTRIES(volume)[i];
        if (entry->is_present && !entry->is_folder && strncasecmp(entry->name, folder, size) == 0 &&
            folder_size_of(entry->name) == size) {
            buffer_append(names, (const void *)&entry->name, sizeof entry->name);
        }
    }
}

void volume_list_zip(const struct volume *volume, struct buffer *names) {
    for (size_t i = 0; i < ENTRY_COUNT(volume); i++) {
        buffer_append(names, (const void *)&ENTRIES(volume)[i]->name, sizeof(const char *));
    }
}

bool volume_read(struct volume *volume, const char *name, struct buffer *out, struct error *error) {
    struct arena scratch = {0};
    const struct entry *entry = volume->archive ? find_exactly(volume, name) : NULL;
    const char *path = volume->folder ? path_within(volume, name, &scratch) : NULL;
    if (volume->folder && volume->footprints) {
        footprints_add(volume->footprints, arena_format(&scratch, "%s/%s", volume->folder, name));
    }
    bool read;
    if (entry) {
        read = archive_unpack(volume->archive, entry->number, VOLUME_MAX_FILE_SIZE, out, error) ||
               error_prefix(error, "cannot unpack %s: ", name);
    } else if (path && disk_is_file(path)) {
        read = disk_read(path, VOLUME_MAX_FILE_SIZE, out, error);
    } else {
        read = error_set(error, ERROR_NOT_FOUND, "the game has no file '%s'", name);
    }
    arena_free(&scratch);
    return read;
}

uint64_t volume_stamp(const struct volume *volume) {
    return volume->archive ? archive_stamp(volume->archive)
                           : disk_stamp_of(volume->folder ? volume->folder : "");
}

void volume_refresh(struct volume *volume, struct footprints *footprints) {
    volume->footprints = footprints;
    volume->top.is_listed = false;
    for (size_t i = 0; volume->folder && i < ENTRY_COUNT(volume); i++) {
        ENTRIES(volume)[i]->is_present = false;
        ENTRIES(volume)[i]->is_listed = false;
    }
}
