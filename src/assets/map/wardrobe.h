// A wardrobe: where a .map's textures find their pictures, in its WADs or loose, and so become
// materials.
#pragma once

#include "assets/map/texture.h"

enum {
    WARDROBE_MAX_WADS = 64,
    WARDROBE_MAX_WAD_SIZE = 256 << 20, // Of all together.
    WARDROBE_MAX_PIXELS = 1 << 26,     // Taken from WADs, in all.
};

struct wardrobe {
    struct draft *draft;
    struct buffer wads; // struct shelved_wad.
    size_t wad_size, pixel_count;
    const uint8_t *palette;              // The game's, once it was sought.
    const char *sky_box[LOOK_SKY_SIDES]; // The same for the world's, up to its first missing side.
    bool has_sought_palette, has_sought_sky_box;
    struct buffer absent_wads; // Their names, as a list in words.
};

void wardrobe_open(struct wardrobe *wardrobe, struct draft *draft);
void wardrobe_close(struct wardrobe *wardrobe);

// Its place in the look.
uint32_t wardrobe_material(struct wardrobe *wardrobe, struct texture *texture);
