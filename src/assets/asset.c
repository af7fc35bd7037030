#include "assets/asset.h"

#include <limits.h>
#include <strings.h>

#include "assets/depot.h"
#include "assets/media.h"
#include "base/disk.h"
#include "base/hash.h"

static void add_file(struct buffer *list, const struct file *file) {
    for (size_t i = 0; i < BUFFER_COUNT(list, const struct file *); i++) {
        if (BUFFER_ITEMS(list, const struct file *)[i] == file) {
            return;
        }
    }
    buffer_append(list, (const void *)&file, sizeof(const struct file *));
}

const char *asset_find_file(const struct asset_reading *reading, const char *name) {
    if (files_has(reading->files, name)) {
        return name;
    }
    for (const struct file *file = files_first(reading->files); file; file = file->next) {
        if (file->use == FILE_RULES && !file->by_hash && strcasecmp(file->name, name) == 0) {
            return file->name; // Only a savegame may have it.
        }
    }
    return files_spelling(reading->files, name);
}

// A savegame's own copy stands over what the game's folder holds now.
const struct file *asset_read_file(struct asset_reading *reading, const char *name,
                                   struct error *error) {
    const struct file *file = files_find(reading->files, name, FILE_RULES);
    file = file ? file : files_read(reading->files, name, FILE_ASSET, error);
    if (file) {
        add_file(&reading->sources, file);
    }
    return file;
}

static const struct file *add_hash(struct asset_reading *reading, struct buffer *list,
                                   const char *name, struct span content) {
    struct file *file = ARENA_ARRAY(reading->arena, struct file, 1);
    *file =
        (struct file){arena_string(reading->arena, name),      FILE_ASSET,      span_of(""),
                      hash_bytes(content.bytes, content.size), .foreign = true, .by_hash = true};
    add_file(list, file);
    return file;
}

bool asset_load(struct asset_reading *reading, const char *name, struct buffer *content,
                struct error *error) {
    return files_load(reading->files, name, content, error) &&
           add_hash(reading, &reading->sources, name, buffer_span(content));
}

static bool has_medium(const struct asset_reading *reading, const char *name) {
    for (size_t i = 0; i < BUFFER_COUNT(&reading->media, const struct file *); i++) {
        if (strcmp(BUFFER_ITEMS(&reading->media, const struct file *)[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void deposit(struct asset_reading *reading, const char *name, struct span content) {
    uint64_t hash = add_hash(reading, &reading->media, name, content)->hash;
    if (reading->mishap.code == ERROR_NONE) {
        depot_put(reading->depot, hash, "", content, &reading->mishap);
    }
}

static bool take_medium(struct asset_reading *reading, const char *name, struct error *error) {
    if (!reading->to_depot) {
        const struct file *file = files_read(reading->files, name, FILE_ASSET, error);
        if (file) {
            add_file(&reading->media, file);
        }
        return file;
    }
    if (has_medium(reading, name)) {
        return true;
    }
    struct buffer content = {0};
    bool loaded = files_load(reading->files, name, &content, error);
    if (loaded) {
        deposit(reading, name, buffer_span(&content));
    }
    buffer_free(&content);
    return loaded;
}

bool asset_add_media(struct asset_reading *reading, const char *name) {
    struct error error;
    if (assets_media_kind(name) == MEDIA_NONE) {
        asset_warn(reading, "'%s' is not a kind of picture or sound that Fray can show", name);
        return false;
    }
    bool taken = take_medium(reading, name, &error);
    if (!taken) {
        asset_warn(reading, "a placeholder is drawn: %s", error.message);
    }
    return taken;
}

void asset_add_made(struct asset_reading *reading, const char *name, struct span content) {
    if (!reading->to_depot) {
        add_file(&reading->media, files_provide_asset(reading->files, name, content));
    } else if (!has_medium(reading, name)) {
        deposit(reading, name, content);
    }
}

static void follow_step(struct buffer *name, const char *step, size_t size) {
    const char *whole = buffer_string(name);
    const char *last = disk_name_of(whole);
    if (size == 2 && strncmp(step, "..", 2) == 0 && *last && strcmp(last, "..") != 0) {
        name->size = last > whole ? (size_t)(last - whole) - 1 : 0;
    } else if (size > 1 || (size == 1 && *step != '.')) {
        buffer_format(name, "%s%.*s", name->size ? "/" : "", (int)size, step);
    }
}

const char *asset_path_beside(struct arena *arena, const char *file, const char *path) {
    struct buffer name = {0};
    for (const char *rest = arena_format(arena, "%s/../%.*s", file, PATH_MAX, path); *rest;) {
        size_t size = strcspn(rest, "/\\");
        follow_step(&name, rest, size);
        rest += size + (rest[size] != '\0');
    }
    const char *kept = arena_string(arena, buffer_string(&name));
    buffer_free(&name);
    return kept;
}

void asset_warn(struct asset_reading *reading, const char *format, ...) {
    struct error words;
    va_list list;
    va_start(list, format);
    error_set_list(&words, ERROR_VALUE, format, list);
    va_end(list);
    size_t count = BUFFER_COUNT(&reading->warnings, const char *);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(BUFFER_ITEMS(&reading->warnings, const char *)[i], words.message) == 0) {
            return;
        }
    }
    if (count <= ASSET_MAX_WARNINGS) {
        const char *kept = count < ASSET_MAX_WARNINGS ? arena_string(reading->arena, words.message)
                                                      : "there is more to warn of";
        buffer_append(&reading->warnings, (const void *)&kept, sizeof kept);
    }
}
