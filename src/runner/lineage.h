// A lineage: where a game is, with the games that it extends, and their files with its mods'.
#pragma once

#include "runner/game.h"

enum {
    LINEAGE_MAX_GAMES = 8
};

struct place {
    const char *root; // A folder or a zip.
    const char *entry;
    const char *location;
    bool zipped, bundled;
    const char *name, *title, *summary; // From its game.json, if it has them there.
};

struct lineage {
    struct place places[LINEAGE_MAX_GAMES]; // The one that was named, then each one's base.
    size_t count;
    struct files *files;
};

// Finds the games, and mounts them and all that the request adds. The caller frees the files.
bool lineage_open(struct lineage *lineage, const struct game_request *request, struct arena *arena,
                  struct error *error);

// Whether a game, named as in a request, is there and extends another.
bool lineage_extends(const char *game, struct arena *arena);

// The one whose code runs.
static inline struct place *lineage_base(struct lineage *lineage) {
    return &lineage->places[lineage->count - 1];
}
