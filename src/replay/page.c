#include "replay/page.h"

#include "assets/catalog.h"
#include "assets/depot.h"
#include "base/disk.h"
#include "base/places.h"
#include "base/text.h"
#include "replay/assets.h"
#include "replay/page_data.h"

static const char MARKER[] = "{{replay}}";

struct game_pictures {
    const struct replay *replay;
    struct files *files;
    struct log warnings;
    struct catalog *catalog; // NULL until a foreign medium is missed.
    struct buffer remade; // const struct file *: the media of the replay's assets, as they are now.
};

static void remake_assets(struct game_pictures *game) {
    struct reader cues = reader_of(buffer_span(&game->replay->views.lasting));
    struct arena scratch = {0};
    game->catalog = catalog_open(game->files);
    catalog_defer_looks(game->catalog);
    for (struct cue cue; cue_read(&cues, &cue);) {
        if (cue.type == CUE_ASSET) {
            const char *name = arena_copy(&scratch, cue.name.bytes, cue.name.size);
            const struct asset *asset = catalog_find(game->catalog, asset_kind_of(name), name);
            catalog_show(game->catalog, asset);
            for (const struct file *const *file = asset->media; *file; file++) {
                buffer_append(&game->remade, (const void *)file, sizeof(struct file *));
            }
        }
    }
    arena_free(&scratch);
}

// A replay chooses its own mounts, so it gets no picture from them that it does not know already.
static const struct file *find_remade(struct game_pictures *game, const char *name, uint64_t hash) {
    if (!game->catalog) {
        remake_assets(game);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&game->remade, const struct file *); i++) {
        const struct file *file = BUFFER_ITEMS(&game->remade, const struct file *)[i];
        if (strcmp(file->name, name) == 0 &&
            (file->hash == hash || text_ends_with(name, ".baked"))) {
            return file;
        }
    }
    return NULL;
}

static bool find_in_game(void *data, const struct file *wanted, struct buffer *content) {
    struct game_pictures *game = data;
    const char *foreign = assets_foreign_name(wanted);
    struct error warning;
    const struct file *file = NULL;
    if (game->files) {
        file = foreign ? find_remade(game, foreign, wanted->hash)
                       : assets_read(game->files, wanted->name, &warning);
    }
    if (file && !foreign && file->foreign && file->hash != wanted->hash) {
        file = NULL; // It chooses its own mods too.
    }
    if (!file || file->hash != wanted->hash) {
        error_set(
            &warning, ERROR_NOT_FOUND, "the picture '%s' %s%s\n", foreign ? foreign : wanted->name,
            file ? "has changed since the match, and is shown as it is now"
                 : "cannot be found, and is shown as a placeholder; name the game with --game",
            foreign && !file ? ", and its mounts with --mount" : "");
        log_write(&game->warnings, LOG_GAME_SEAT, warning.message, strlen(warning.message));
    }
    if (file && file->by_hash) {
        return depot_get(NULL, file->hash, content);
    }
    if (file) {
        buffer_append(content, file->content.bytes, file->content.size);
    }
    return file;
}

static bool fill_viewer(struct buffer *out, const char *name, struct span data,
                        struct error *error) {
    struct arena arena = {0};
    struct buffer viewer = {0};
    const char *path = places_shared(&arena, name);
    bool found = disk_read(path, DISK_MAX_FILE_SIZE, &viewer, error);
    const char *start = buffer_string(&viewer);
    const char *marker = strstr(start, MARKER);
    if (found && marker) {
        buffer_append(out, start, (size_t)(marker - start));
        buffer_append(out, data.bytes, data.size);
        buffer_text(out, marker + strlen(MARKER));
    } else if (found) {
        error_set(error, ERROR_DAMAGED, "%s is not the viewer; run `make`", path);
    }
    buffer_free(&viewer);
    arena_free(&arena);
    return found && marker;
}

bool page_write(struct buffer *out, struct replay *replay, struct files *files, struct log warnings,
                struct error *error) {
    struct game_pictures game = {replay, files, .warnings = warnings};
    struct buffer data = {0};
    bool spatial =
        page_data_write(&data, replay, (struct picture_source){find_in_game, .data = &game});
    catalog_close(game.catalog);
    buffer_free(&game.remade);
    const char *viewer = spatial ? "web/replay-3d.html" : "web/replay.html";
    bool written = fill_viewer(out, viewer, buffer_span(&data), error);
    buffer_free(&data);
    return written;
}
