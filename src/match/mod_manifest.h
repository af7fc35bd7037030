// A mod's mod.json, or the game.json of a game that extends another, checked on its own.
#pragma once

#include "assets/json_file.h"

// What the file leaves out is NULL. Each list ends with NULL.
struct mod_manifest {
    struct json_file json;
    const char *title, *summary;
    const char *const *options, *const *live_options, *const *console;
    struct json_t *defaults; // An object within the root.

    const char *game; // Of a mod.

    const char *extends, *name, *author, *version; // Of a game, which has all four.
    const char *const *mods;
};

// Its texts are put in the arena. Free it afterwards, even if this fails.
bool mod_manifest_read(struct mod_manifest *manifest, const struct file *file, struct arena *arena,
                       struct error *error);
void mod_manifest_free(struct mod_manifest *manifest);

// Starts an error's message with the file, and the line of a key. Returns false.
bool mod_manifest_blame(const struct mod_manifest *manifest, const char *key, struct error *error);
