// The savegame file: a match's state, each player's own section, and the game's Lua sources.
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
    const struct file *sources; // The first of a list. Only FILE_RULES are kept.
    struct span match;          // As match_save wrote it.
    struct saved_player players[FRAY_MAX_SEATS + 1]; // By seat.
};

void savegame_encode(struct buffer *out, const struct savegame *savegame);

// All that the savegame points to is put in the arena.
bool savegame_decode(struct savegame *savegame, struct span bytes, struct arena *arena,
                     struct error *error);
