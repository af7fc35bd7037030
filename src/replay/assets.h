// The media that replays name. A replay holds only their identities, so each is also kept in a
// depot, where it outlives any change to the game.
#pragma once

#include "assets/media.h"
#include "base/arena.h"
#include "base/files.h"

// Reads the game's own or a mod's: a picture that a browser can show as it is, or any of the media.
const struct file *assets_read_picture(struct files *files, const char *name, struct error *error);
const struct file *assets_read(struct files *files, const char *name, struct error *error);

// What a replay and a client call a medium: its name, or if it is foreign, "HASH/NAME".
const char *assets_address_of(const struct file *file, struct arena *arena);

// The reverse, for a file of a replay: the name of one that is foreign, or else NULL.
const char *assets_foreign_name(const struct file *recorded);
