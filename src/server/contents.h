// The contents of a copy on the shelf: a game, the games that extend it, and the chosen mods.
//
// The files of the game whose code runs are at the copy's top. All else that came from outside that
// game is in the folder SURVEY_ADDED, beside a list of it. So a copy needs no other file.
#pragma once

#include "runner/game.h"
#include "server/shelf.h"

// Each list is ended by NULL.
struct contents {
    const char *copy;         // Its folder.
    const char *const *games; // As game_open takes them: the one that is played, then its bases.
    const char *base;         // The last of those.
    bool has_bundled_base;    // Whether that is a copy of a bundled game, which another extends.
    const char *const *mods;  // Paths within the copy, and names of the games' own.
    const char *const *mod_locations; // Where each of those came from.
};

// What is to be copied.
struct source_of_copy {
    const char *game;        // A path. That of a copy's base stands for the whole copy.
    const char *const *mods; // As game_open takes them.
    bool trusted;            // Whether it may be native.

    const char *const *bases; // Set even by a failure: the paths of those that are not bundled.
};

// Copies all to the shelf, and gives the path of the base there, or NULL. It is for a chore.
const char *contents_store(struct source_of_copy *source, const char *shelf, struct arena *arena,
                           struct error *error);

// Takes the path of a copy's base: its folder, or a lone file in that.
struct contents contents_read(const char *base, struct arena *arena);

struct game_request contents_request(const struct contents *contents, bool trusted);

// Appends a picture or a sound, if a mod or an extending game supplies it. The name is a
// stranger's.
bool contents_read_added_medium(const struct contents *contents, const char *name,
                                struct buffer *out);

// Whether the mods and the extending games that were added have a script.
bool contents_add_scripts(const struct contents *contents);
