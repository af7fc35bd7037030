// Surveys: which games a folder holds and which files a game has, found without reading any.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum {
    SURVEY_MAX_FILES = 4096, // That a game can use.
    SURVEY_MAX_SEEN = 16384, // Files and folders of any kind.
    SURVEY_MAX_DEPTH = 16,
};

// In a copy on the shelf, the folder of what contents.h adds. No game's own file is taken from one.
#define SURVEY_ADDED "_added/"

// Where a game is.
struct origin {
    const char *name; // That of its folder, or of its file without the ending.
    const char *path; // From the root, without links.
    bool bundled;
};

// The whole path of what the host named, which must be a folder or a game's file; else NULL. A
// link at its end is kept, as it may come to lead elsewhere.
const char *survey_locate(const char *typed, struct arena *arena, struct error *error);

// Appends a `struct origin` for the game that a path is, or else for each that it holds.
void survey_games(const char *path, const char *shelf, struct arena *arena, struct buffer *origins);

struct survey {
    const char *root;   // A folder, or a zip.
    const char *entry;  // The game's own file, or NULL if it is all of the root.
    const char *prefix; // What stands before its files' names in a copy, or NULL.
    bool zipped, native;
    bool is_copy;        // It is on the shelf.
    struct buffer names; // const char *: the files that it can use, unless it is zipped.

    // Differs once a file has been saved, added or removed: but only if `settled`, as a second save
    // within one tick of the disk's clock can leave no trace.
    uint64_t stamp;
    bool settled;

    struct arena arena;
};

// The shelf's copies, and the rest of the data folder, are never part of a game. Free the survey
// afterwards, even if this fails; its stamp is good either way.
bool survey_take(struct survey *survey, const char *path, const char *shelf, struct error *error);
// The same for a mod, or a game that extends another. A zip is one file, and a lone script brings
// only the scripts in its very folder. Either is the `entry`.
bool survey_take_addition(struct survey *survey, const char *path, const char *shelf,
                          struct error *error);
void survey_free(struct survey *survey);

// Whether a file of this name, counted from the root, is of a kind that the game can use.
bool survey_admits(const struct survey *survey, const char *name);
