#include "assets/catalog.h"

#include <stdlib.h>

#include "assets/media.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    BUCKET_COUNT = 256
};

static const struct {
    const char *name;
    bool (*read)(struct asset_reading *reading, struct error *error);
} KINDS[ASSET_KIND_COUNT] = {
    [ASSET_SPRITE] = {"sprite", sprite_read},
    [ASSET_LEVEL] = {"level", level_read},
    [ASSET_SOUND] = {"sound", sound_read},
};

struct entry {
    struct asset asset;
    bool without_settings, adopted;
    struct entry *next; // In its bucket.
};

struct catalog {
    struct files *files;
    struct entry *buckets[BUCKET_COUNT];
    uint32_t count;
    struct entry *excess; // Stands for all that come after the limit.
    struct arena arena;
};

struct catalog *catalog_open(struct files *files) {
    struct catalog *catalog = memory_zeroed(sizeof *catalog);
    catalog->files = files;
    return catalog;
}

void catalog_close(struct catalog *catalog) {
    if (catalog) {
        arena_free(&catalog->arena);
        free(catalog);
    }
}

static bool is_tiled(const char *name) {
    return text_ends_with(name, ".tmx") || text_ends_with(name, ".tmj");
}

bool level_is_spatial(const char *name) {
    return text_ends_with(name, ".map") || text_ends_with(name, ".bsp");
}

enum asset_kind asset_kind_of(const char *name) {
    if (assets_media_kind(name) == MEDIA_SOUND) {
        return ASSET_SOUND;
    }
    return is_tiled(name) || level_is_spatial(name) ? ASSET_LEVEL : ASSET_SPRITE;
}

bool level_read(struct asset_reading *reading, struct error *error) {
    return (level_is_spatial(reading->name) ? space_read : tiled_read)(reading, error);
}

// Takes a buffer of pointers, and ends it with NULL.
static const void *keep_list(struct arena *arena, struct buffer *list) {
    void *kept = arena_allocate(arena, list->size + sizeof(void *));
    if (list->size > 0) {
        memcpy(kept, list->bytes, list->size);
    }
    buffer_free(list);
    return kept;
}

static const char *describe(const struct asset *asset, struct span description,
                            struct arena *arena) {
    struct buffer json = {0};
    buffer_format(&json, "{\"kind\":\"%s\",\"media\":[", KINDS[asset->kind].name);
    for (const struct file *const *file = asset->media; *file; file++) {
        json_write_comma(&json);
        json_write_text(&json, (*file)->name);
    }
    buffer_byte(&json, ']');
    if (asset->failure) {
        json_member_flag(&json, "missing", true);
    } else if (description.size > 0) {
        json_write_key(&json, "description");
        buffer_append(&json, description.bytes, description.size);
    }
    buffer_byte(&json, '}');
    const char *kept = arena_copy(arena, json.bytes, json.size);
    buffer_free(&json);
    return kept;
}

// `failure` is NULL unless the asset is not even to be tried.
static struct entry *read_entry(struct catalog *catalog, struct entry wanted, const char *failure) {
    struct arena *arena = &catalog->arena;
    struct entry *entry = (void *)arena_copy(arena, &wanted, sizeof wanted);
    struct asset *asset = &entry->asset;
    asset->name = arena_string(arena, asset->name);
    asset->number = catalog->count++;
    struct asset_reading reading = {asset->name, entry->without_settings, .arena = arena,
                                    .files = catalog->files};
    struct error error;
    if (failure || !KINDS[asset->kind].read(&reading, &error)) {
        asset->failure = arena_string(arena, failure ? failure : error.message);
        asset->failure_code = failure ? ERROR_VALUE : error.code;
        reading.content = NULL;
        reading.media.size = 0;
    }
    asset->content = reading.content;
    asset->sources = (const struct file *const *)keep_list(arena, &reading.sources);
    asset->media = (const struct file *const *)keep_list(arena, &reading.media);
    asset->warnings = (const char *const *)keep_list(arena, &reading.warnings);
    asset->json = describe(asset, buffer_span(&reading.description), arena);
    buffer_free(&reading.description);
    return entry;
}

static const struct asset *find(struct catalog *catalog, struct entry wanted) {
    const char *name = wanted.asset.name;
    struct entry **link = &catalog->buckets[hash_bytes(name, strlen(name)) % BUCKET_COUNT];
    while (*link &&
           ((*link)->asset.kind != wanted.asset.kind || strcmp((*link)->asset.name, name) != 0)) {
        link = &(*link)->next;
    }
    if (!*link && catalog->count >= CATALOG_MAX_ASSETS) {
        catalog->excess = catalog->excess
                              ? catalog->excess
                              : read_entry(catalog, wanted, "the game names too many assets");
        return &catalog->excess->asset;
    }
    *link = *link ? *link : read_entry(catalog, wanted, NULL);
    return &(*link)->asset;
}

const struct asset *catalog_find(struct catalog *catalog, enum asset_kind kind, const char *name) {
    return find(catalog, (struct entry){.asset = {.kind = kind, .name = name}});
}

const struct asset *catalog_find_plain(struct catalog *catalog, const char *name) {
    return find(catalog, (struct entry){.asset = {.kind = ASSET_SPRITE, .name = name},
                                        .without_settings = true});
}

void catalog_adopt(struct catalog *catalog, const struct asset *asset) {
    struct entry *entry = (struct entry *)asset;
    for (const struct file *const *file = asset->sources; *file && !entry->adopted; file++) {
        if (!files_find(catalog->files, (*file)->name, FILE_RULES)) {
            files_provide(catalog->files, (*file)->name, (*file)->content);
        }
    }
    entry->adopted = true;
}
