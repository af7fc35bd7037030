// The pictures that replays name. A replay holds only their identities, so each is also kept in the
// user's cache by its hash, where it outlives any change to the game.
#pragma once

#include "base/arena.h"
#include "base/files.h"

// The media type of a picture by its name, or NULL if it is no picture.
const char *assets_media_type(const char *name);

// Reads a picture. Nothing else of a game's folder may reach a viewer.
const struct file *assets_read(struct files *files, const char *name, struct error *error);

// Does its best: without the copy, the picture is looked for in the game.
void assets_keep(const struct file *file);

// Appends the kept picture with this hash.
bool assets_find_kept(uint64_t hash, struct buffer *content);
