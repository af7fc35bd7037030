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

// A version is the start of a SHA-256, so that no stranger's files can take another game's place.
// The files' order does not count, and a zip and its copy have one version. The entry does: it is a
// lone game's file or NULL, and lone files in one folder are different games with the same files.
//
// Add each file to a tally that starts empty. Taking its version frees it.
void shelf_tally(struct buffer *tally, const char *name, struct span content);
void shelf_version(struct buffer *tally, const char *entry, char version[VERSION_SIZE + 1]);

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
