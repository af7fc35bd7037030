// What game.c and game_upload.c share.
#pragma once

#include "server/contest/game.h"

// It holds the uploaded game, as NAME.zip.
const char *game_folder(const struct contest *contest, struct arena *arena);
const char *game_uploaded_name(const struct contest *contest, struct arena *arena); // Or NULL.

void game_find(struct contest *contest, library_found *found, void *data);
