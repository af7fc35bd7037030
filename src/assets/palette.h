// Quake's palette, and the pictures whose pixels are places in it.
#pragma once

#include "assets/asset.h"

enum {
    PALETTE_COLORS = 256,
    PALETTE_SIZE = PALETTE_COLORS * 3,
};

// The game's red, green and blue for each colour. Without one, this warns and returns NULL.
const uint8_t *palette_find(struct asset_reading *reading);

struct indexed_picture {
    const uint8_t *pixels; // Row by row from the top.
    uint32_t width, height;
    const uint8_t *palette; // NULL for greys.
    bool has_holes;         // Wherever it has the last colour.
};

// The last 32 colours glow in the dark. What a part leaves out is black.
enum palette_part {
    PALETTE_ALL,
    PALETTE_LIT,
    PALETTE_GLOWING,
};

bool palette_glows(const struct indexed_picture *picture);

void palette_write_png(struct buffer *out, const struct indexed_picture *picture,
                       enum palette_part part);
