// The files that a .map names, which are sought from its own folder upward, in any letter case.
#pragma once

#include "assets/space/draft.h"

// Each gives the file's name as it is really spelt, or NULL.

// The nearest of that name in one of those subfolders, which end with a slash or are "".
const char *nearby_file(const struct draft *draft, const char *const *subfolders, const char *name);

// The path is often from another machine, so ever shorter ends of it are tried.
const char *nearby_wad(struct draft *draft, const char *path);
