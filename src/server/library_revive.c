// Bringing back an edition that nobody holds, from its copy on the shelf.
#include "server/library_private.h"

#include <stdlib.h>

#include "base/disk.h"
#include "base/memory.h"
#include "server/chores.h"

struct revival {
    struct library *library;
    struct origin origin;
    const char *version;
    bool trusted;
    library_found *found;
    void *data;
    struct arena arena;
};

static void hear_description(void *data, struct span output, const struct error *failure) {
    struct revival *revival = data;
    struct error error = failure ? *failure : (struct error){0};
    struct edition *edition =
        failure ? NULL : edition_read(output, &revival->origin, revival->library->shelf, &error);
    bool is_same = edition && strcmp(edition->version, revival->version) == 0;
    if (is_same) {
        edition->trusted = revival->trusted;
        library_adopt(revival->library, edition);
    } else if (edition) {
        error_set(&error, ERROR_DAMAGED, "the copy of version %s has changed", revival->version);
    }
    revival->found(revival->data, is_same ? edition : NULL, is_same ? NULL : &error);
    edition_release(edition);
    arena_free(&revival->arena);
    free(revival);
}

struct shelved library_shelved(const struct edition *edition) {
    const char *file = disk_name_of(edition->path);
    return (struct shelved){edition->name, edition->version,
                            strcmp(file, edition->version) == 0 ? NULL : file, edition->location,
                            edition->bundled};
}

void library_revive(struct library *library, const struct shelved *game, library_found *found,
                    void *data) {
    struct edition *held = library_find_held(library, game->name, game->version);
    if (held) {
        found(data, held, NULL);
        return;
    }
    struct revival *revival = memory_zeroed(sizeof *revival);
    *revival = (struct revival){library, .found = found, .data = data};
    struct arena *arena = &revival->arena;
    revival->origin = (struct origin){arena_string(arena, game->name),
                                      arena_string(arena, game->location), game->bundled};
    revival->version = arena_string(arena, game->version);
    revival->trusted = game->bundled || library->server->settings.trusted;
    const char *path = arena_format(arena, "%s/%s%s%s", library->shelf, game->version,
                                    game->file ? "/" : "", game->file ? game->file : "");
    library_describe(library, path, NULL, revival->trusted, hear_description, revival);
}
