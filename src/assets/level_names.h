// What levels are called: short names such as "foundry", and revisions such as "maps/my@2.map".
//
// A revision is the same file, read again after a save. Its name sets it apart in a match, which
// may have played several.
#pragma once

#include "base/files.h"

// The file that a name stands for: itself, or one in maps/. The result lasts as long as the files,
// or else the name. An error tells of the nearest.
const char *level_find(const struct files *files, const char *name, struct error *error);

// The same for a name that somebody has typed: its file must be there, and it is no revision.
const char *level_find_file(const struct files *files, const char *name, struct error *error);

// The short names of the levels in maps/, sorted, and ended by NULL.
const char *const *level_list(const struct files *files, struct arena *arena);

const char *level_name_revision(const char *file, uint32_t number, struct arena *arena);

// The file that a revision was read from. Any other name is returned as it is.
const char *level_file_of(const struct files *files, const char *name);

// The hash that a 3D level's file has now.
bool level_hash_now(struct files *files, const char *name, uint64_t *hash, struct error *error);
