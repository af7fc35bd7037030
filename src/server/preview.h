// A preview: a game's cover, or else one moment of a match between house bots, as a spectator sees
// it. Making one runs the game, and so is for a chore.
#pragma once

#include "runner/game.h"

// Appends a scene update that starts from an empty scene. It is the same every time.
bool preview_write(struct buffer *out, const struct game *game, const char *asset_prefix,
                   struct error *error);
