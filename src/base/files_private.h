// What files.c, which keeps what is read, shares with files_mounts.c, which finds it.
#pragma once

#include "base/files.h"
#include "base/names.h"
#include "base/volume.h"

enum mod_form {
    MOD_NONE,
    MOD_WHOLE,     // A folder or a zip.
    MOD_LONE,      // One script. The volume is its folder, which supplies only what it requires.
    MOD_GONE,      // One that a replay or a savegame names. The volume is empty.
    MOD_EXTENSION, // A game that extends the one behind it.
};

struct mount {
    struct volume *volume;
    struct volume *original; // Or NULL. If `volume` is a mod's copy, its scripts come from here.
    enum mod_form form;
    const char *mod;          // Its name, if it is one.
    const char *level_folder; // If it is there for one level's sake, that level's folder within it.
    struct mount *next;       // The one behind it.
};

struct files {
    struct arena arena;
    struct volume *own;
    struct mount *mounts;         // All that is searched, from the front; one of them is `own`.
    const struct mount *borrowed; // From here on, they are a lender's.
    struct buffer paths;          // Of the mounts, as pointers. A NULL lies beyond the end.
    const char *const *mods;      // Their locations. Ended by NULL, or NULL.
    struct file *first, *last;
    struct names earliest; // Of those, for each name.
    bool withholds_scripts;
};

// Takes a volume, or NULL after a failure, and puts it in front of all else.
struct mount *files_put_in_front(struct files *files, struct volume *volume, struct error *error);

bool files_is_mod(const struct files *files, const struct volume *volume);

// Takes a buffer of names, and gives those with the ending, sorted and ended by NULL.
const char **files_sort_names(struct buffer *found, const char *ending, struct arena *arena);

// The same as below for a name that files_is_added, which it turns into the spelling in that
// volume.
struct volume *files_locate_added(const struct files *files, const char **name);

// The foremost volume that has an asset, in any letter case, and its spelling there. NULL if none.
struct volume *files_locate(const struct files *files, const char *name, const char **spelling);
