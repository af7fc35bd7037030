// A leaflet: what a game tells its players, from the Markdown file in its folder.
#pragma once

#include "base/arena.h"

enum {
    LEAFLET_MAX_SIZE = 256 << 10,
    LEAFLET_MAX_TITLE = 200, // Bytes. The rest is cut off.
    LEAFLET_MAX_SUMMARY = 1000,
};

// Each is NULL if the game has none.
struct leaflet {
    const char *title;   // Its first heading, as plain text.
    const char *summary; // Its first paragraph, likewise.
    const char *text;
};

// Reads rules.md, else README.md. For a game that is one `entry` in a folder, and not all of it,
// reads NAME.md, else rules.md.
bool leaflet_read(struct leaflet *leaflet, const char *folder, const char *entry,
                  struct arena *arena, struct error *error);
