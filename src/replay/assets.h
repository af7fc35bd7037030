// The media that replays name. A replay holds only their identities, so each is also kept in the
// user's cache by its hash, where it outlives any change to the game.
#pragma once

#include "assets/media.h"
#include "base/arena.h"
#include "base/files.h"

// Reads a picture that a browser can show as it is, or any of the media.
const struct file *assets_read_picture(struct files *files, const char *name, struct error *error);
const struct file *assets_read(struct files *files, const char *name, struct error *error);

// Does its best: without the copy, the picture is looked for in the game.
void assets_keep(const struct file *file);

// Appends the kept picture with this hash.
bool assets_find_kept(uint64_t hash, struct buffer *content);
