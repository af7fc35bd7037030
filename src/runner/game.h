// Finds a game by what a user typed, and loads it.
#pragma once

#include "match/savegame.h"
#include "script/script.h"

struct game_request {
    const char *name;                // A bundled name, a folder, a zip, a .lua file or a .so file.
    bool trusted;                    // Whether native code that is not bundled may run.
    const struct savegame *savegame; // If not NULL, its sources stand in for the game's.
    struct log log;                  // For what the game prints while it loads, and for notes.

    // Each is ended by NULL, or is NULL. Without the first, those of the second that still exist
    // are mounted: a replay's, or by default the savegame's.
    const char *const *mounts, *const *former_mounts;
    const char *depot; // Borrowed. As depot.h takes it.

    // As files_add_mods takes them, in order. Each list is ended by NULL, or is NULL. A replay's,
    // or by default the savegame's, are the second: the first then only says where some of them
    // are.
    const char *const *mods, *const *former_mods;
    bool enclosed; // An uploaded game: it may extend only a bundled one.

    // For a server's copy of a game: what stands in for each game that it extends, in turn, and
    // whether the last is a copy of a bundled one. Ended by NULL, or NULL.
    const char *const *bases;
    bool has_bundled_base;
};

struct game {
    struct rules rules;
    const char *location; // What finds it again, from any folder.
    const char *base;     // The same for the game whose code runs: another, if it extends one.
    struct files *files;
    struct script *script; // One of these two is set.
    void *library;
    struct arena arena;
};

struct game *game_open(const struct game_request *request, struct error *error);
void game_close(struct game *game);

// Only a game's files: nothing of it runs.
struct files *game_mount(const struct game_request *request, struct error *error);

// What a mod says of itself. Nothing of it or of its game runs for this.
struct mod_card {
    const char *name, *title, *summary;
    const char *game;    // The one that it is for, or NULL for any.
    const char *problem; // Why it cannot be found or read, or NULL.
};

// The mod is named as in a request. Without a game, it must be a path.
struct mod_card game_describe_mod(const struct game_request *game, const char *mod,
                                  struct arena *arena);

// The mods that a game comes with and does not itself use, sorted, and ended by one without a name.
const struct mod_card *game_list_mods(const struct game_request *game, struct arena *arena,
                                      struct error *error);

// The names of the bundled games, ended by NULL.
const char *const *game_list_bundled(struct arena *arena);
