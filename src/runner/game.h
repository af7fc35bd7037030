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
};

struct game {
    struct rules rules;
    const char *location; // What finds it again, from any folder.
    struct files *files;
    struct script *script; // One of these two is set.
    void *library;
    struct arena arena;
};

struct game *game_open(const struct game_request *request, struct error *error);
void game_close(struct game *game);

// Only a game's files: nothing of it runs.
struct files *game_mount(const struct game_request *request, struct error *error);

// The names of the bundled games, ended by NULL.
const char *const *game_list_bundled(struct arena *arena);
