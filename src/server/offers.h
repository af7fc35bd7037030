// Offers: the mods that a match of a game may have. They are the game's own, and those of --mod.
//
// Nothing of a mod runs here. It is read whenever it is asked about, as it may have changed.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum {
    OFFERS_MAX_GIVEN = 64, // With --mod.
    OFFERS_MAX_OWN = 256,  // Of one game.
};

struct edition;
struct server;

// Finds the mods of --mod, and checks that each is for one of the library's games.
bool offers_open(struct server *server, struct error *error);

// The locations of the mods that have these names, which a stranger may have chosen; or without
// names, of all that --mod gives for this game. Each list is ended by NULL. NULL for ERROR_VALUE.
const char *const *offers_locate(const struct server *server, const struct edition *edition,
                                 const char *const *names, struct arena *arena,
                                 struct error *error);

// Appends the member "mods" to an open object.
void offers_write_member(struct buffer *out, const struct server *server,
                         const struct edition *edition);
