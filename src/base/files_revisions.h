// Scripts that are saved while they run: telling that they have been, and reading them anew.
//
// This breaks the promise that a file is read once, so it is only for files that one match uses.
#pragma once

#include "base/files.h"

// Whether it is the present text of a map's script, of a mod's, or of what those require.
bool file_is_script(const struct file *file);

// Whether the disk still has the same. The footprints gain the file and its folder.
bool files_is_current(struct files *files, const struct file *file, struct footprints *footprints);

// Makes a script FILE_OUTDATED, so that its name is next read from the disk; or takes that back.
void file_set_outdated(const struct file *file, bool outdated);

// From now on, the scripts of mods that were given by path are read from there, as it is now.
void files_turn_to_originals(struct files *files);

// Has a script be as a savegame has it. That fails only among files that are shared.
bool files_restore_script(struct files *files, const struct file *saved, struct error *error);
