// What files.c, which keeps what is read, shares with files_mounts.c, which finds it.
#pragma once

#include "base/files.h"
#include "base/volume.h"

struct mount {
    struct volume *volume;
    const char *level_folder; // If it is there for one level's sake, that level's folder within it.
    struct mount *next;       // The one behind it.
};

struct files {
    struct arena arena;
    struct volume *own;
    struct mount *mounts;         // All that is searched, from the front; one of them is `own`.
    const struct mount *borrowed; // From here on, they are a lender's.
    struct buffer paths;          // Of the mounts, as pointers. A NULL lies beyond the end.
    struct file *first, *last;
    bool withholds_scripts;
};

// The same as below for a name that files_is_added, which it turns into the spelling in that
// volume.
struct volume *files_locate_added(const struct files *files, const char **name);

// The foremost volume that has an asset, in any letter case, and its spelling there. NULL if none.
struct volume *files_locate(const struct files *files, const char *name, const char **spelling);
