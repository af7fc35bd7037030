// WAD2: Quake's archive of textures.
#pragma once

#include "assets/palette.h"

enum {
    WAD_MAX_SIDE = 4096
};

// It points into its file.
struct wad {
    struct span file;
    struct span directory;
    const uint8_t *palette; // Its own, or NULL.
};

bool wad_open(struct wad *wad, struct span file, struct error *error);

// Looks for a texture, in any letter case. One that is damaged is found, but has no pixels.
bool wad_find(const struct wad *wad, const char *name, struct indexed_picture *picture);
