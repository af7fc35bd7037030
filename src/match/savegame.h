// The savegame file: a match's state, each player's own section, and the game's Lua sources.
//
// A 3D level may take tens of megabytes, so only its name and its hash are kept.
#pragma once

#include "match/match.h"

enum {
    SAVEGAME_FORMAT = 1,
    SAVEGAME_MAX_SIZE = 512 << 20
};

struct saved_player {
    const char *name; // As it was typed. Only a player of that name gets the section back.
    struct span section;
};

struct savegame {
    const char *game_name;
    const char *seed;
    const char *options; // JSON.
    int seat_count;
    const char *const *mounts;  // Where its levels were found. Ended by NULL.
    const char *const *mods;    // As files_mod_locations gives them.
    const struct file *sources; // The first of a list. Only FILE_RULES are kept.
    struct span match;          // As match_save wrote it.
    struct saved_player players[FRAY_MAX_SEATS + 1]; // By seat.
};

void savegame_encode(struct buffer *out, const struct savegame *savegame);

// All that the savegame points to is put in the arena.
bool savegame_decode(struct savegame *savegame, struct span bytes, struct arena *arena,
                     struct error *error);

// Whether each 3D level that it names is among the files, as it was.
bool savegame_check_levels(const struct savegame *savegame, struct files *files,
                           struct error *error);
