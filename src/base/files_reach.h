// The scripts within a match's reach, found without running any.
#pragma once

#include "base/files.h"

struct reachable {
    const char *name; // As files_read takes it.
    bool certain;     // It is a mod's, or the first level's own. Any other may never run.
};

// Those of the mods, and those beside or below any level, sorted and ended by one without a name.
// Of a mount, only `maps` and the first level's folder are searched. With NULL for that level, any
// could be the first. `aside`, like "mods/", is a folder whose files count only where it is
// mounted.
const struct reachable *files_list_reachable(const struct files *files, const char *level,
                                             const char *aside, struct arena *arena);
