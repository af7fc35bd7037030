#include "assets/catalog.h"

#include <malloc.h>
#include <stdlib.h>

#include "assets/bakery.h"
#include "assets/level.h"
#include "assets/level_names.h"
#include "assets/media.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/watchdog.h"

enum {
    BUCKET_COUNT = 256,
    MAX_SPATIAL_LEVELS = 256, // One file has endless names, and no watchdog times its reading.
};

static const struct {
    const char *name;
    bool (*read)(struct asset_reading *reading, struct error *error);
} KINDS[ASSET_KIND_COUNT] = {
    [ASSET_SPRITE] = {"sprite", sprite_read}, [ASSET_LEVEL] = {"level", level_read},
    [ASSET_SOUND] = {"sound", sound_read},    [ASSET_MODEL] = {"model", model_read},
    [ASSET_MESH] = {"mesh", mesh_read},
};

struct entry {
    struct asset asset;
    bool without_settings, adopted;
    bool lacks_look; // It is a 3D level or a model, for which the rest are.
    struct arena arena, bulk;
    struct footprints footprints;
    struct entry *next; // In its bucket.
};

struct catalog {
    struct files *files;
    const char *depot;
    bool defers_looks, host_failed;
    struct entry *buckets[BUCKET_COUNT];
    uint32_t count, spatial_count;
    struct entry *retired; // A list.
    struct entry *excess;  // Stands for all that come after the limit.
    struct arena arena;
};

struct catalog *catalog_open(struct files *files) {
    struct catalog *catalog = memory_zeroed(sizeof *catalog);
    catalog->files = files;
    return catalog;
}

static void release_list(struct entry *entry) {
    for (; entry; entry = entry->next) {
        arena_free(&entry->arena);
        arena_free(&entry->bulk);
        buffer_free(&entry->footprints.paths);
    }
}

void catalog_close(struct catalog *catalog) {
    if (catalog) {
        for (size_t i = 0; i < BUCKET_COUNT; i++) {
            release_list(catalog->buckets[i]);
        }
        release_list(catalog->retired);
        arena_free(&catalog->arena);
        free(catalog);
    }
}

void catalog_defer_looks(struct catalog *catalog) {
    catalog->defers_looks = true;
}

void catalog_choose_depot(struct catalog *catalog, const char *depot) {
    catalog->depot = depot;
}

const char *catalog_depot(const struct catalog *catalog) {
    return catalog->depot;
}

bool catalog_is_worn(const struct catalog *catalog) {
    return catalog->count > CATALOG_MAX_ASSETS / 2 ||
           catalog->spatial_count > MAX_SPATIAL_LEVELS / 2 || catalog->host_failed;
}

enum asset_kind asset_kind_of(const char *name) {
    if (assets_media_kind(name) == MEDIA_SOUND) {
        return ASSET_SOUND;
    }
    if (text_ends_with(name, ".mdl") || text_ends_with(name, ".obj")) {
        return ASSET_MODEL;
    }
    return files_is_tiled(name) || files_is_spatial(name) ? ASSET_LEVEL : ASSET_SPRITE;
}

bool level_read(struct asset_reading *reading, struct error *error) {
    return (files_is_spatial(reading->name) ? space_read : tiled_read)(reading, error);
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

// Only those that are not in the game's own folder are fetched by their hashes.
static void write_hashes(struct buffer *json, const struct file *const *media) {
    size_t start = json->size;
    bool needed = false;
    buffer_text(json, ",\"hashes\":[");
    for (; *media; media++) {
        json_write_comma(json);
        if ((*media)->foreign) {
            json_write_hash(json, (*media)->hash);
        } else {
            buffer_text(json, "null");
        }
        needed = needed || (*media)->foreign;
    }
    buffer_byte(json, ']');
    json->size = needed ? json->size : start;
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
    write_hashes(&json, asset->media);
    if (asset->failure || asset->look_failure) {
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

static void keep_for_clients(struct asset *asset, struct asset_reading *reading) {
    asset->media = (const struct file *const *)keep_list(reading->arena, &reading->media);
    asset->warnings = (const char *const *)keep_list(reading->arena, &reading->warnings);
    asset->json = describe(asset, buffer_span(&reading->description), reading->arena);
    buffer_free(&reading->description);
}

// A revision is read as its file is, and only then takes its own name. The time is not the game's.
static bool read_without_look(struct entry *entry, struct asset_reading *reading,
                              struct error *error) {
    const char *call = watchdog_pause();
    reading->name = level_file_of(reading->files, entry->asset.name);
    reading->without_look = true;
    reading->arena = &entry->arena;
    reading->bulk = &entry->bulk;
    entry->lacks_look = space_read(reading, error);
    if (entry->lacks_look) {
        ((struct level *)reading->content)->shown.name = entry->asset.name;
        BUFFER_ITEMS(&reading->sources, struct file *)[0]->name = entry->asset.name;
    }
    malloc_trim(0);
    watchdog_resume(call);
    return entry->lacks_look;
}

static bool is_spatial(const struct asset *asset) {
    return asset->kind == ASSET_LEVEL && files_is_spatial(asset->name);
}

static bool read_asset(struct catalog *catalog, struct entry *entry, struct asset_reading *reading,
                       struct error *error) {
    const struct asset *asset = &entry->asset;
    if (is_spatial(asset) && ++catalog->spatial_count > MAX_SPATIAL_LEVELS) {
        return error_set(error, ERROR_VALUE, "%s: a game may load %d 3D levels", asset->name,
                         MAX_SPATIAL_LEVELS);
    }
    if (catalog->defers_looks && asset->kind == ASSET_MODEL) {
        reading->without_look = true;
        entry->lacks_look = model_read(reading, error);
        return entry->lacks_look;
    }
    return catalog->defers_looks && is_spatial(asset) ? read_without_look(entry, reading, error)
                                                      : KINDS[asset->kind].read(reading, error);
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
    if (failure || !read_asset(catalog, entry, &reading, &error)) {
        asset->failure = arena_string(arena, failure ? failure : error.message);
        asset->failure_code = failure ? ERROR_VALUE : error.code;
        reading.content = NULL;
        reading.media.size = 0;
    }
    asset->content = reading.content;
    asset->sources = (const struct file *const *)keep_list(arena, &reading.sources);
    keep_for_clients(asset, &reading);
    return entry;
}

static struct entry **link_to(struct catalog *catalog, enum asset_kind kind, const char *name) {
    struct entry **link = &catalog->buckets[hash_bytes(name, strlen(name)) % BUCKET_COUNT];
    while (*link && ((*link)->asset.kind != kind || strcmp((*link)->asset.name, name) != 0)) {
        link = &(*link)->next;
    }
    return link;
}

static const struct asset *find(struct catalog *catalog, struct entry wanted) {
    _Static_assert(CATALOG_MAX_ASSETS == 4096, "the failure names it");
    struct entry **link = link_to(catalog, wanted.asset.kind, wanted.asset.name);
    if (!*link && catalog->count >= CATALOG_MAX_ASSETS) {
        catalog->excess = catalog->excess
                              ? catalog->excess
                              : read_entry(catalog, wanted, "a game may name 4096 assets");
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
        if ((*file)->by_hash) {
            files_note(catalog->files, *file);
        } else if (!files_find(catalog->files, (*file)->name, FILE_RULES)) {
            files_provide(catalog->files, (*file)->name, (*file)->content);
        }
    }
    entry->adopted = true;
}

// It is quick enough to need no receipt.
static bool bake_model(struct asset_reading *reading, struct error *error) {
    reading->to_depot = true;
    bool read = model_read(reading, error);
    buffer_free(&reading->sources);
    if (read && reading->mishap.code != ERROR_NONE) {
        *error = reading->mishap;
        return false;
    }
    return read;
}

void catalog_show(struct catalog *catalog, const struct asset *asset) {
    struct entry *entry = (struct entry *)asset;
    if (!entry->lacks_look) {
        return;
    }
    entry->lacks_look = false;
    struct asset_reading reading = {level_file_of(catalog->files, asset->name),
                                    .arena = &entry->arena, .files = catalog->files,
                                    .depot = catalog->depot};
    struct error error;
    bool baked = asset->kind == ASSET_MODEL
                     ? bake_model(&reading, &error)
                     : bakery_bake(&reading, asset->sources[0]->hash, &entry->footprints, &error);
    if (!baked) {
        entry->asset.look_failure = arena_string(&catalog->arena, error.message);
        catalog->host_failed = catalog->host_failed || error.code == ERROR_SYSTEM;
    }
    keep_for_clients(&entry->asset, &reading);
}

const struct footprints *catalog_footprints(const struct asset *asset) {
    return &((const struct entry *)asset)->footprints;
}

// NULL if it only stands for those after the limit.
static struct entry *take_out(struct catalog *catalog, const struct asset *asset) {
    struct entry **link = link_to(catalog, asset->kind, asset->name);
    struct entry *entry = *link;
    if (entry) {
        *link = entry->next;
        entry->next = NULL;
        catalog->spatial_count -= is_spatial(asset);
    }
    return entry;
}

void catalog_retire(struct catalog *catalog, const struct asset *asset) {
    struct entry *entry = take_out(catalog, asset);
    ((struct level *)asset->content)->clip = (struct clip){0};
    arena_free(&entry->bulk);
    entry->next = catalog->retired;
    catalog->retired = entry;
}

void catalog_discard(struct catalog *catalog, const struct asset *asset) {
    struct entry *entry = take_out(catalog, asset);
    catalog->count -= entry && asset->number == catalog->count - 1;
    release_list(entry);
}
