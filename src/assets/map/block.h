// A block: a brush of a .map that shows something, with its faces.
#pragma once

#include "assets/map/texture.h"

// How it hides the faces of other blocks in its part.
enum cover {
    COVER_WALL,   // All that is inside it or against it.
    COVER_LIQUID, // The same, but only those of liquids.
    COVER_VEIL,   // It can be seen through or entered: only those of veils, that lie in its own.
};

struct block_face {
    struct plane plane;
    const fray_vector *points;
    uint32_t point_count;
    struct texture *texture;
    struct projection projection;
};

struct block {
    uint32_t part;
    enum cover cover;
    fray_box bounds;
    const struct block_face *faces;
    uint32_t face_count;
};

// Adds what can be seen of their faces to the look. Where two lie in one place, the later shows.
void blocks_draw(const struct block *blocks, uint32_t count, struct draft *draft);
