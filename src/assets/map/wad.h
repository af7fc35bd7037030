// WAD2: Quake's archive of textures.
#pragma once

#include "assets/palette.h"

enum {
    WAD_MAX_SIDE = 4096
};

// It points into its file, and into an arena.
struct wad {
    struct span file;
    const struct wad_entry *entries; // By type and name, each once.
    size_t count;
    const uint8_t *palette; // Its own, or NULL.
};

bool wad_open(struct wad *wad, struct span file, struct arena *arena, struct error *error);

// Looks for a texture, in any letter case. One that is damaged is found, but has no pixels.
bool wad_find(const struct wad *wad, const char *name, struct indexed_picture *picture);
