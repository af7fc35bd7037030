// Mods among a game's files. Each lies in front of the game and of earlier mods, and supplies
// assets by their plain names. Its rules are read as "@NAME/FILE".
#pragma once

#include "base/files.h"

#define MOD_MANIFEST "mod.json"
#define MOD_SCRIPT "mod.lua"
#define MOD_ACTORS "actors"
#define EXTENSION_MANIFEST "game.json"

enum {
    MODS_MAX_COUNT = 16, // With the games that extend another, and their mods.
    MODS_MAX_NAME = 63,
};

static inline bool files_is_of_mod(const char *name) {
    return files_is_added(name) && name[1] != '/';
}

// Mounts each of a list that is ended by NULL, or is NULL: a folder, a zip, a lone script, or by
// its name one in the game's `mods` folder. Mods come before all other mounts.
bool files_add_mods(struct files *files, const char *const *typed, struct error *error);

// The same for one location of a replay or a savegame. A mod that has gone is mounted empty.
bool files_add_former_mod(struct files *files, const char *location, struct error *error);

// The name of one that is mounted so, or NULL.
const char *files_gone_mod(const struct files *files);

// Takes the files of a game that extends this one, and mounts the mods that it names, then itself.
bool files_extend(struct files *files, struct files *extension, const char *name,
                  const char *const *mods, struct error *error);

// What files_add_mods would need to mount the same again: bundled names and absolute paths, ended
// by NULL.
const char *const *files_mod_locations(const struct files *files);

// Has that give another list, which is borrowed: of the originals, where copies are mounted.
void files_relocate_mods(struct files *files, const char *const *locations);

// The name of the mod that a location or a typed path stands for.
const char *files_mod_name(const char *typed, struct arena *arena);

// The names of the game's own mods that are not mounted, sorted and ended by NULL.
const char *const *files_bundled_mods(const struct files *files, struct arena *arena);

// Reads each mod's manifest, script and actors, in the mods' order.
bool files_read_mods(struct files *files, struct error *error);

// Whether a mod supplies this asset.
bool files_is_from_mod(const struct files *files, const char *name);

// What now stands for a source that a replay or a savegame names, be it rules or an asset's origin.
const struct file *files_read_source(struct files *files, const struct file *named,
                                     struct error *error);

// The file of data or of a mod, among those read, with whose name a message begins; or NULL.
const struct file *files_find_blamed(const struct files *files, const char *message);
