// A standing room as `--room` asks for it:
// [NAME=]GAME[,players=N][,house=N][,fill=N][,mod=NAME]...[,set.OPTION=VALUE]...
#pragma once

#include "base/arena.h"
#include "base/error.h"

struct standing_wish {
    const char *name; // Or NULL for the game's.
    const char *game; // As it was typed, until the library has put its name in place of a path.
    int players;      // 0 for the default.
    int house;        // How many of those are house bots.
    int fill;         // Substitutes bring its players up to so many.
    const char *const *mods; // Their names, ended by NULL; or NULL for those of --mod.
    const char **settings;   // "OPTION=VALUE", ended by NULL.
};

// Its own settings follow those that all rooms share, which are ended by NULL.
bool standing_wish_read(struct standing_wish *wish, const char *text, const char *const *shared,
                        struct arena *arena, struct error *error);

// Takes the next part of such a text, which is NULL after the last. A comma ends a part only if
// KEY= follows it, so that an option's value may be a list.
char *standing_wish_take_part(const char **text, struct arena *arena);
