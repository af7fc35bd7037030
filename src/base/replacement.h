// Replacing a file that is written bit by bit, under its own name, without risking the older one.
//
// The older one waits beside it, and stays there if Fray is killed meanwhile. These calls keep no
// state, so each may be made by another process.
#pragma once

#include <limits.h>

#include "base/error.h"

#define REPLACEMENT_ENDING ".fray-old"

// Finds the file that a path leads to, through any link. Returns false for what can only be written
// through, such as a pipe or /dev/stdout.
bool replacement_find_target(const char *path, char target[PATH_MAX]);

// Sets any older file aside.
bool replacement_begin(const char *path, struct error *error);

// Removes the older file if the new one has been written, and otherwise puts it back.
void replacement_end(const char *path, bool written);
