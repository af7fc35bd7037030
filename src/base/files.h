// Mounted files: a folder or a zip that a game may read, and nothing outside it.
//
// A file is read once and then kept, so that every match of a loaded game sees the same bytes.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum {
    FILES_MAX_FILE_SIZE = 64 << 20,
    FILES_MAX_ZIP_SIZE = 256 << 20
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
