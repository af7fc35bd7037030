// The shelf: the folder DATA/games, with a copy of each state of a game's files under its hash.
#pragma once

#include "server/survey.h"

enum {
    VERSION_SIZE = 16, // Hexadecimal digits.
    SHELF_MAX_GAME_SIZE = 256 << 20,
};

// Copies a game's files to the shelf in one step, unless they are there, and gives their version.
// It is slow, and so is for a chore.
bool shelf_store(const char *shelf, const struct survey *survey, char version[VERSION_SIZE + 1],
                 struct error *error);

// Whether a path is that of a copy, or of the draft of one. Nothing else is ever removed.
bool shelf_owns(const char *shelf, const char *path);

// Removes all drafts, and the copies that are not wanted. No copy may be in the making.
void shelf_sweep(const char *shelf, bool (*is_wanted)(void *data, const char *version), void *data);

// Appends a picture. Both the version and the name may come from a stranger.
bool shelf_read_picture(const char *shelf, const char *version, const char *name,
                        struct buffer *out, struct error *error);
