#include "replay/page.h"

#include "base/disk.h"
#include "base/places.h"
#include "replay/assets.h"
#include "replay/page_data.h"

static const char MARKER[] = "{{replay}}";

struct game_pictures {
    struct files *files;
    struct log warnings;
};

static bool find_in_game(void *data, const struct file *wanted, struct buffer *content) {
    const struct game_pictures *game = data;
    struct error warning;
    const struct file *file = game->files ? assets_read(game->files, wanted->name, &warning) : NULL;
    if (!file || file->hash != wanted->hash) {
        error_set(
            &warning, ERROR_NOT_FOUND, "the picture '%s' %s\n", wanted->name,
            file ? "has changed since the match, and is shown as it is now"
                 : "cannot be found, and is shown as a placeholder; name the game with --game");
        log_write(&game->warnings, LOG_GAME_SEAT, warning.message, strlen(warning.message));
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
    struct game_pictures game = {files, warnings};
    struct buffer data = {0};
    bool spatial = page_data_write(&data, replay, (struct picture_source){find_in_game, &game});
    const char *viewer = spatial ? "web/replay-3d.html" : "web/replay.html";
    bool written = fill_viewer(out, viewer, buffer_span(&data), error);
    buffer_free(&data);
    return written;
}
