#include "assets/level_names.h"

#include <limits.h>
#include <stdio.h>
#include <strings.h>

#include "base/disk.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/spelling.h"

enum {
    ENDING_SIZE = sizeof ".map" - 1 // Of every kind of level.
};

static bool is_level(const char *name) {
    return files_is_spatial(name) || files_is_tiled(name);
}

static const char *find_in_maps(const struct files *files, const char *name, const char *ending) {
    char whole[PATH_MAX];
    snprintf(whole, sizeof whole, "maps/%s%s", name, ending);
    return files_spelling(files, whole);
}

// A .map beside a .bsp is a mapper's work in a folder, but only its source in a .pk3.
static const char *find_by_short_name(const struct files *files, const char *name) {
    static const char *const ENDINGS[] = {".bsp", ".map", ".tmx", ".tmj"};
    const char *found = find_in_maps(files, name, ".map");
    found = found && !files_is_zipped(files, found) ? found : NULL;
    for (size_t i = 0; !found && i < COUNT_OF(ENDINGS); i++) {
        found = find_in_maps(files, name, ENDINGS[i]);
    }
    return found;
}

static const char *short_name_of(const char *name, struct arena *arena) {
    const char *own = disk_name_of(name);
    return arena_copy(arena, own, strlen(own) - (is_level(own) ? ENDING_SIZE : 0));
}

const char *const *level_list(const struct files *files, struct arena *arena) {
    const char **names = (const char **)files_list(files, "maps", "", arena);
    size_t count = 0;
    for (const char **name = names; *name; name++) {
        const char *short_name = short_name_of(*name, arena);
        const char *meant = is_level(*name) ? find_by_short_name(files, short_name) : NULL;
        if (meant && strcasecmp(meant, *name) == 0) {
            names[count++] = short_name;
        }
    }
    names[count] = NULL;
    return names;
}

static void refuse(const struct files *files, const char *name, struct error *error) {
    struct arena arena = {0};
    struct spelling spelling = {.typed = short_name_of(name, &arena)};
    spelling_offer_all(&spelling, level_list(files, &arena));
    error_set(error, ERROR_NOT_FOUND, "there is no map called '%.200s'", name);
    spelling_advise(&spelling, error);
    arena_free(&arena);
}

const char *level_find(const struct files *files, const char *name, struct error *error) {
    if (level_file_of(files, name) != name) {
        return name;
    }
    const char *found = is_level(name) ? files_spelling(files, name) : NULL;
    if (!found) {
        found = is_level(name) ? find_in_maps(files, name, "") : find_by_short_name(files, name);
    }
    if (!found && files_is_tiled(name)) {
        return name; // A savegame may hold it, and else its reader says what is wrong.
    }
    if (!found) {
        refuse(files, name, error);
    }
    return found;
}

const char *level_find_file(const struct files *files, const char *name, struct error *error) {
    const char *found = level_find(files, name, error);
    if (found && !files_spelling(files, found)) {
        refuse(files, name, error);
        return NULL;
    }
    return found;
}

const char *level_name_revision(const char *file, uint32_t number, struct arena *arena) {
    int stem = (int)strlen(file) - ENDING_SIZE;
    return arena_format(arena, "%.*s@%u%s", stem, file, number, file + stem);
}

const char *level_file_of(const struct files *files, const char *name) {
    const char *mark = strrchr(name, '@');
    size_t digits = mark ? strspn(mark + 1, "0123456789") : 0;
    if (digits == 0 || strlen(mark + 1 + digits) != ENDING_SIZE || !files_is_spatial(name) ||
        files_spelling(files, name)) {
        return name;
    }
    char file[PATH_MAX];
    snprintf(file, sizeof file, "%.*s%s", (int)(mark - name), name, mark + 1 + digits);
    const char *found = files_spelling(files, file);
    return found ? found : name;
}

bool level_hash_now(struct files *files, const char *name, uint64_t *hash, struct error *error) {
    struct buffer content = {0};
    bool loaded = files_load(files, level_file_of(files, name), &content, error);
    *hash = hash_bytes(content.bytes, content.size);
    buffer_free(&content);
    return loaded;
}
