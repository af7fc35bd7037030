// A 3D level's look: all of it that only clients need. docs/formats.md has its baked form.
#pragma once

#include "base/buffer.h"
#include "fray/vector.h"

enum {
    LOOK_MAX_FRAMES = 16,
    LOOK_SKY_SIDES = 6,
    LOOK_MAX_CLOUDS = 3,
    LOOK_LIGHTMAP_SIDE = 128,
};

enum material_kind {
    MATERIAL_SOLID,
    MATERIAL_CUTOUT, // It has holes where its picture is transparent.
    MATERIAL_BLENDED,
    MATERIAL_ADDED,
    MATERIAL_MULTIPLIED,
    MATERIAL_BRIGHTENED, // What is behind it is multiplied by one more than its picture.
    MATERIAL_SKY,
    MATERIAL_KIND_COUNT,
};

// A layer of a sky, laid over its box and the layers before it.
struct cloud {
    const char *picture; // NULL is white.
    enum material_kind kind;
    double scale[2], scroll[2], tint[3];
};

// Pictures are named as the level's media are. Zero means the default in every member.
struct material {
    const char *name;
    enum material_kind kind;
    const char *frames[LOOK_MAX_FRAMES]; // With none, a grid is shown.
    double frame_rate;
    const char *glow;                    // Added to the lit picture.
    const char *sky_box[LOOK_SKY_SIDES]; // Toward +x, -x, +y, -y, +z and -z.
    struct cloud clouds[LOOK_MAX_CLOUDS];
    int cloud_count;
    double scroll[2]; // In pictures a second.
    double transparency;
    bool two_sided, unlit;
    bool liquid; // It ripples.
};

// How the name of the picture for a side of a sky's box ends.
static inline const char *look_sky_side(int side) {
    static const char *const ENDINGS[LOOK_SKY_SIDES] = {"rt", "lf", "bk", "ft", "up", "dn"};
    return ENDINGS[side];
}

enum {
    LIGHTMAP_VERTICES = -1, // Its vertices' colours light it.
    LIGHTMAP_COMPUTED = -2, // It is flat, and the client lights it from the level's lights.
};

// Triangles, counter-clockwise from the front. Its indices count from its first vertex.
struct surface {
    uint32_t part, material;
    int32_t lightmap;
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count;
};

struct vertex {
    float position[3], normal[3];
    float picture[2];  // From the top left: in pictures, or with `in_pixels`, in pixels.
    float lightmap[2]; // From 0 to 1.
    uint8_t color[4];  // Its alpha fades a blended surface.
};

// The light at regular points, for models: x varies first, then y, then z.
struct light_grid {
    fray_vector origin, step;
    uint32_t counts[3];
    struct buffer colors; // Red, green and blue.
};

// A zeroed one is empty.
struct level_look {
    struct buffer materials; // struct material.
    struct buffer surfaces;  // struct surface.
    struct buffer vertices;  // struct vertex.
    struct buffer indices;   // uint32_t.
    struct buffer lightmaps; // Squares of red, green and blue, where 128 leaves a picture as it is.
    struct light_grid grid;
    bool in_pixels; // So a reader need not know how large its pictures are.
};
