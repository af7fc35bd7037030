// Whether mounts hold scripts, for whoever must know that before a match meets one.
#pragma once

#include "base/files.h"

enum {
    FILES_MAX_SEARCHED = 50000 // A folder with more names than this is taken to have a script.
};

// Each looks at any depth, and at a folder as it is now.
bool files_folder_has_scripts(const char *folder);
bool files_mounts_have_scripts(const struct files *files);

// From now on, reading a script from a mount fails. The game's own and its mods' can be read.
void files_withhold_scripts(struct files *files);
