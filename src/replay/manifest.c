#include "replay/manifest.h"

#include "assets/depot.h"
#include "replay/assets.h"
#include "replay/records.h"

struct audience_of_asset {
    uint64_t seats;
    bool everyone;
};

struct update {
    struct manifest *manifest;
    const struct match_setup *setup;
    struct buffer *cues;
};

static void warn(const struct update *update, const char *lead, const char *words) {
    struct error line;
    error_set(&line, ERROR_VALUE, "warning: %s%s", lead, words);
    log_write(&update->setup->log, LOG_GAME_SEAT, line.message, strlen(line.message));
    log_write(&update->setup->log, LOG_GAME_SEAT, "\n", 1);
}

// Without its copy, one of the game's own is looked for in the game. A foreign one is lost.
static void record_file(const struct update *update, const struct file *file, const char *address) {
    const char *depot = catalog_depot(update->setup->rules->catalog);
    struct error error;
    records_file(update->manifest->records, &(struct file){address, file->use, .hash = file->hash});
    if (file->by_hash) {
        depot_touch(depot, file->hash);
    } else if ((file->foreign || update->manifest->keeps_media) &&
               !depot_put(depot, file->hash, "", file->content, &error) && file->foreign) {
        warn(update, "a placeholder is drawn: ", error.message);
    }
}

static void name_picture(const struct update *update, const char *name) {
    if (!scene_add_name(&update->manifest->files, name)) {
        return;
    }
    struct error error;
    const struct file *file = assets_read_picture(update->setup->rules->files, name, &error);
    if (file) {
        record_file(update, file, name);
    } else {
        warn(update, "a placeholder is drawn: ", error.message);
    }
}

static void introduce(const struct update *update, const struct asset *asset) {
    struct arena scratch = {0};
    catalog_show(update->setup->rules->catalog, asset);
    for (const struct file *const *file = asset->media; *file; file++) {
        const char *address = assets_address_of(*file, &scratch);
        if (scene_add_name(&update->manifest->files, address)) {
            record_file(update, *file, address);
        }
    }
    arena_free(&scratch);
    for (const char *const *warning = asset->warnings; *warning; warning++) {
        struct error lead;
        error_set(&lead, ERROR_VALUE, "%s: ", asset->name);
        warn(update, strstr(*warning, asset->name) == *warning ? "" : lead.message, *warning);
    }
    if (asset->look_failure) {
        warn(update,
             asset->kind == ASSET_LEVEL ? "a level cannot be shown: " : "a placeholder is drawn: ",
             asset->look_failure);
    }
    if (asset->failure) {
        warn(update,
             asset->kind == ASSET_SOUND ? "nothing is played: " : "a placeholder is drawn: ",
             asset->failure);
    }
}

static struct audience_of_asset *audience_of(struct manifest *manifest, const struct asset *asset) {
    while (BUFFER_COUNT(&manifest->assets, struct audience_of_asset) <= asset->number) {
        buffer_append(&manifest->assets, &(struct audience_of_asset){0},
                      sizeof(struct audience_of_asset));
    }
    return &BUFFER_ITEMS(&manifest->assets, struct audience_of_asset)[asset->number];
}

static void name_asset(const struct update *update, enum asset_kind kind, const char *name,
                       int seat) {
    const struct asset *asset = catalog_find(update->setup->rules->catalog, kind, name);
    struct audience_of_asset *told = audience_of(update->manifest, asset);
    if (told->everyone || (seat > 0 && told->seats & seat_bit(seat))) {
        return;
    }
    if (!told->seats) {
        introduce(update, asset);
    }
    told->everyone = seat == 0;
    told->seats |= seat > 0 ? seat_bit(seat) : 0;
    cue_write(update->cues,
              &(struct cue){CUE_ASSET, seat, span_of(asset->name), .data = span_of(asset->json)});
}

static bool shows_the_same(const struct scene_item *first, const struct scene_item *second) {
    return first->numbers[SCENE_KIND] == second->numbers[SCENE_KIND] &&
           strcmp(first->texts[SCENE_CONTENT], second->texts[SCENE_CONTENT]) == 0;
}

static enum asset_kind asset_shown_by(enum scene_kind kind) {
    switch (kind) {
    case SCENE_SPRITE:
        return ASSET_SPRITE;
    case SCENE_MODEL:
        return ASSET_MODEL;
    case SCENE_TILES:
    case SCENE_PART:
        return ASSET_LEVEL;
    default:
        return ASSET_KIND_COUNT;
    }
}

static void name_drawn(const struct update *update, const struct views *views, int seat) {
    const struct scene *scene = view_set_top(views_newest(views), seat);
    const struct scene *before = view_set_top(views_previous(views), seat);
    for (uint32_t i = 0; i < scene_count(scene); i++) {
        const struct scene_item *item = scene_at(scene, i);
        enum scene_kind kind = (enum scene_kind)item->numbers[SCENE_KIND];
        if ((kind != SCENE_ASSET && asset_shown_by(kind) == ASSET_KIND_COUNT) ||
            (i < scene_count(before) && shows_the_same(scene_at(before, i), item))) {
            continue;
        }
        if (kind == SCENE_ASSET) {
            name_picture(update, item->texts[SCENE_CONTENT]);
        } else {
            name_asset(update, asset_shown_by(kind), item->texts[SCENE_CONTENT], seat);
        }
    }
}

// Those that are precached, or played.
static void name_cued(const struct update *update, struct reader cues) {
    for (struct cue cue; cue_read(&cues, &cue);) {
        if (cue.type == CUE_ASSET || cue.type == CUE_SOUND) {
            struct error name;
            error_set(&name, ERROR_NONE, "%.*s", (int)cue.name.size, (const char *)cue.name.bytes);
            name_asset(update, cue.type == CUE_SOUND ? ASSET_SOUND : asset_kind_of(name.message),
                       name.message, cue.seat);
        }
    }
}

void manifest_update(struct manifest *manifest, const struct match *match,
                     const struct views *views, struct buffer *cues) {
    struct update update = {manifest, match_setup(match), cues};
    struct reader precached = reader_of(match_precached(match));
    size_t size = precached.left;
    reader_bytes(&precached, manifest->precached);
    manifest->precached = size;
    name_cued(&update, precached);
    name_cued(&update, reader_of(match_cues(match)));
    for (int seat = 0; !views->still && seat <= update.setup->seat_count; seat++) {
        if (seat == 0 || views_own(views) & seat_bit(seat)) {
            name_drawn(&update, views, seat);
        }
    }
}

void manifest_free(struct manifest *manifest) {
    scene_free(&manifest->files);
    buffer_free(&manifest->assets);
}
