// A game's files: its own folder or zip, the mounts that add assets to it, and nothing else.
//
// A file is read once and then kept, so that every match of a loaded game sees the same bytes.
#pragma once

#include "base/volume.h"

enum {
    FILES_MAX_FILE_SIZE = VOLUME_MAX_FILE_SIZE,
    FILES_MAX_ZIP_SIZE = 256 << 20, // Of the game's own.
    FILES_MAX_MOUNTS = 256,         // Each .pk3 counts.
};

enum file_use {
    FILE_RULES,       // It can change how a match goes.
    FILE_ASSET,       // It is only shown.
    FILE_TRANSLATION, // It only speaks to a bot, so no replay or savegame mentions it.
};

struct file {
    const char *name;
    enum file_use use;
    struct span content; // Followed by a zero byte. Lua and JSON are in their clean form (text.h).
    uint64_t hash;
    const struct file *next; // The file that was first read after this one.
};

struct files *files_mount_folder(const char *path, struct error *error);

// The root is the topmost folder of the zip that holds a file named `landmark`.
struct files *files_mount_zip(const char *path, const char *landmark, struct error *error);
void files_free(struct files *files);

// Mounts a folder or a zip behind the game's own files, and in front of earlier mounts. A folder's
// .pk3 files lie behind it, later names first. Mounts supply only FILE_ASSET, and never code.
bool files_mount(struct files *files, const char *path, struct error *error);

// Mounts a level on the host's disk in front of all else, with its folder and the textures and WADs
// around that. Returns its name among the files, which is "FOLDER/FILE".
const char *files_mount_level(struct files *files, const char *path, struct error *error);

// Lets what has since been added to a folder be found.
void files_refresh(struct files *files);

// How an asset's name is really spelled, whatever the case of `name`; NULL if there is none. It is
// quick, and the result lasts as long as the files.
const char *files_spelling(const struct files *files, const char *name);

// The whole names of the files directly in a folder that have an ending. Either may be "". They are
// sorted, each given once, and ended by NULL.
const char *const *files_list(const struct files *files, const char *folder, const char *ending,
                              struct arena *arena);

// Appends an asset's content, followed by a zero byte, and keeps nothing. Case is ignored.
bool files_load(struct files *files, const char *name, struct buffer *out, struct error *error);

// The names of all that a zip holds below its root, ended by NULL.
const char **files_list_zip(const struct files *files, struct arena *arena);

// Lays a rules file over whatever is mounted, as a savegame does with its own sources.
void files_provide(struct files *files, const char *name, struct span content);

// The same for an asset that the engine has made, such as a baked level.
const struct file *files_provide_asset(struct files *files, const char *name, struct span content);

// A file that has already been read or provided for this use, or NULL.
const struct file *files_find(const struct files *files, const char *name, enum file_use use);

// For a file that may well be absent: reading it would search its folder for what was meant.
bool files_has(const struct files *files, const char *name);

const struct file *files_read(struct files *files, const char *name, enum file_use use,
                              struct error *error);

// The first of the files that have been read or provided so far.
const struct file *files_first(const struct files *files);
