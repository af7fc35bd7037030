// The shelf: the folder DATA/games, with a copy of each state of a game's files under its hash.
#pragma once

#include "base/files.h"
#include "server/survey.h"

enum {
    VERSION_SIZE = 16, // Hexadecimal digits.
    SHELF_MAX_GAME_SIZE = 256 << 20,
};

// All that goes into one copy.
struct load {
    const struct survey *surveys; // The first is the game's.
    size_t count;
    const struct file *extra; // One more file, or NULL.
};

// Copies files to the shelf in one step, unless they are there, and gives their version.
// It is slow, and so is for a chore.
bool shelf_store(const char *shelf, const struct load *load, char version[VERSION_SIZE + 1],
                 struct error *error);

// A version is the sum of the first, for a lone game's file or NULL, and of the second for each
// file. So the files' order does not count, and a zip and its copy have one version. The entry
// does, as lone files in one folder are different games with the same files.
uint64_t shelf_hash_entry(const char *entry);
uint64_t shelf_hash_file(const char *name, uint64_t content_hash);

// Whether a path is that of a copy, or of the draft of one. Nothing else is ever removed.
bool shelf_owns(const char *shelf, const char *path);

// The same, or else whether it is that of a lone file at the top of one.
bool shelf_holds(const char *shelf, const char *path, struct arena *arena);

// Removes all drafts, and the copies that are not wanted. No copy may be in the making.
void shelf_sweep(const char *shelf, bool (*is_wanted)(void *data, const char *version), void *data);

bool shelf_is_version(const char *text);

// Appends a picture. Both the version and the name may come from a stranger.
bool shelf_read_picture(const char *shelf, const char *version, const char *name,
                        struct buffer *out, struct error *error);
