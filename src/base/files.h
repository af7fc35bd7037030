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
    FILE_OUTDATED,    // It is a script that has since been read again: see files_revisions.h.
};

struct file {
    const char *name;
    enum file_use use;
    struct span content; // Followed by a zero byte. Lua and JSON are in their clean form (text.h).
    uint64_t hash;
    bool foreign; // It is not in the game's own folder: a mount or the engine has supplied it.
    bool by_hash; // Only its name and its hash are kept: the content is empty.
    const struct file *next; // The file that was first read after this one.
};

// A name that begins with '@' is no file of the game's. "@/maps/my.lua" is a script that lies
// beside a map, wherever that is mounted, and "@ctf/mod.lua" is a file of the mod ctf.
#define FILES_BESIDE_MAP "@/"

static inline bool files_is_added(const char *name) {
    return name[0] == '@';
}

// A file's name as people are shown it: "maps/my.lua", or "ctf/mod.lua".
static inline const char *files_title(const char *name) {
    return files_is_added(name) ? name + 1 + (name[1] == '/') : name;
}

struct files *files_mount_folder(const char *path, struct error *error);

// With none of their own: they are there to hold mounts.
struct files *files_without_game(void);

// The root is the topmost folder of the zip that holds a file named `landmark`.
struct files *files_mount_zip(const char *path, const char *landmark, struct error *error);
void files_free(struct files *files);

// Mounts a folder or a zip behind the game's own files, and in front of earlier mounts. A folder's
// .pk3 files lie behind it, later names first. Mounts supply only FILE_ASSET, and never code.
bool files_mount(struct files *files, const char *path, struct error *error);

// Mounts a level on the host's disk in front of all else, with its folder and the textures and WADs
// around that. Returns its name among the files, which is "FOLDER/FILE".
const char *files_mount_level(struct files *files, const char *path, struct error *error);

// Mounts each of a list that is ended by NULL, or is NULL: a folder, a zip, or a level.
bool files_mount_all(struct files *files, const char *const *paths, struct error *error);

// What files_mount_all would need to mount the same again: absolute paths, ended by NULL.
const char *const *files_mount_paths(const struct files *files);

// Lets files that have no mounts yet see those of `lender`, which must outlast them.
void files_borrow_mounts(struct files *files, const struct files *lender);

// Lets what has since been added to a folder be found. Until the next call, the files and folders
// that are looked at are added to the footprints, which may be NULL.
void files_refresh(struct files *files, struct footprints *footprints);

// Covers what footprints leave out: which zips and folders are mounted, and the top of each.
uint64_t files_stamp(const struct files *files);

// Each goes by the name's ending: a 3D level, and one from Tiled.
bool files_is_spatial(const char *name);
bool files_is_tiled(const char *name);

// Whether it is one of a Lua game's own sources.
bool files_is_module(const char *name);

// How an asset's name is really spelled, whatever the case of `name`; NULL if there is none. It is
// quick, and the result lasts as long as the files.
const char *files_spelling(const struct files *files, const char *name);

// Whether an asset comes from a zip.
bool files_is_zipped(const struct files *files, const char *name);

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

// Notes that the rules depend on a file that is `by_hash`, unless that is known.
void files_note(struct files *files, const struct file *file);
bool files_is_noted(const struct files *files, const char *name);

// As files_provide, for an asset that the engine has made, such as a baked level.
const struct file *files_provide_asset(struct files *files, const char *name, struct span content);

// A file that has already been read or provided for this use, or NULL.
const struct file *files_find(const struct files *files, const char *name, enum file_use use);

// For a file that may well be absent: reading it would search its folder for what was meant.
bool files_has(const struct files *files, const char *name);

const struct file *files_read(struct files *files, const char *name, enum file_use use,
                              struct error *error);

// The first of the files that have been read or provided so far.
const struct file *files_first(const struct files *files);
