// An asset: a sprite, a model, a level or a sound, as the engine has read it from a game's files.
//
// Only the engine parses settings, sheets and maps. A client gets a description, and fetches the
// media that this names.
#pragma once

#include "base/files.h"

enum {
    ASSET_MAX_WARNINGS = 64
};

enum asset_kind {
    ASSET_SPRITE,
    ASSET_LEVEL,
    ASSET_SOUND,
    ASSET_MODEL,
    ASSET_MESH, // A model's triangles, as a struct clip. No client is told of one.
    ASSET_KIND_COUNT,
};

// It lasts as long as its catalog.
struct asset {
    enum asset_kind kind;
    const char *name;
    uint32_t number;     // Its place in the catalog.
    const char *failure; // Why it is missing, or NULL.
    enum error_code failure_code;
    const void *content;      // What its reader made of it.
    const char *json;         // What clients are told: the data of its cue. See catalog_show.
    const char *look_failure; // Why it can be played but cannot be shown, or NULL.

    // Each list is ended by NULL.
    const struct file *const *sources; // All that was read.
    const struct file *const *media;
    const char *const *warnings;
};

struct asset_reading {
    const char *name;
    bool without_settings;
    bool without_look;   // Only what a match needs is wanted: nothing for clients.
    struct arena *arena; // The catalog's.
    struct arena *bulk;  // If not NULL, it takes a 3D level's brushes, which may be freed earlier.

    // The reader's results.
    const void *content;
    struct buffer description; // A JSON object, or empty.

    // For the functions below.
    struct files *files;
    struct buffer sources, media, warnings;
    bool to_depot;       // Whether media go there, and are kept only by their hashes.
    const char *depot;   // As depot.h takes it.
    struct error mishap; // Why one of them could not be put there.
};

// How a file that may well be absent is really spelled, whatever the case of `name`; or NULL.
const char *asset_find_file(const struct asset_reading *reading, const char *name);

// Reads a file that the asset is made from.
const struct file *asset_read_file(struct asset_reading *reading, const char *name,
                                   struct error *error);

// Appends a file, followed by a zero byte. It is a source, but only its hash is kept.
bool asset_load(struct asset_reading *reading, const char *name, struct buffer *content,
                struct error *error);

// Lets clients fetch a file. If it is no medium, or is missing, this warns and returns false.
bool asset_add_media(struct asset_reading *reading, const char *name);

// Lets clients fetch a file that the reader has made. Its name must end as a medium's does.
void asset_add_made(struct asset_reading *reading, const char *name, struct span content);

// The name of the file that `path` leads to from the folder of `file`, with either kind of slash.
const char *asset_path_beside(struct arena *arena, const char *file, const char *path);

// The same words are kept once.
void asset_warn(struct asset_reading *reading, const char *format, ...) PRINTF_LIKE(2);

// The readers, one for each kind.
bool sprite_read(struct asset_reading *reading, struct error *error);
bool level_read(struct asset_reading *reading, struct error *error);
bool sound_read(struct asset_reading *reading, struct error *error);
bool model_read(struct asset_reading *reading, struct error *error);
bool mesh_read(struct asset_reading *reading, struct error *error);

// The readers of levels, which level_read chooses from.
bool tiled_read(struct asset_reading *reading, struct error *error);
bool space_read(struct asset_reading *reading, struct error *error);
