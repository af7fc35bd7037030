// An IBSP 46 file, as arrays of its records. Once it is open, every index in them is sound.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum {
    BSP_MAX_SHADERS = 1 << 12,
    BSP_MAX_SIDES = 1 << 20,    // Of all brushes together.
    BSP_MAX_VERTICES = 1 << 21, // Of all surfaces together, and again once patches are cut up.
    BSP_MAX_INDICES = 1 << 23,
    BSP_MAX_PATCH_SIDE = 65, // In control points.
    BSP_LIGHTMAP_SIDE = 128,
};

enum {
    BSP_CONTENTS_SOLID = 0x1,
    BSP_CONTENTS_LAVA = 0x8,
    BSP_CONTENTS_SLIME = 0x10,
    BSP_CONTENTS_WATER = 0x20,
    BSP_CONTENTS_PLAYER_CLIP = 0x10000,
    BSP_CONTENTS_TRANSLUCENT = 0x20000000,
};

enum {
    BSP_FLAG_SLICK = 0x2,
    BSP_FLAG_SKY = 0x4,
    BSP_FLAG_LADDER = 0x8,
    BSP_FLAG_UNSEEN = 0x80,
    BSP_FLAG_NO_LIGHTMAP = 0x400,
    BSP_FLAG_ALPHA_SHADOW = 0x10000, // Light passes through the holes in its picture.
};

enum {
    BSP_POLYGON = 1,
    BSP_PATCH,
    BSP_MESH,
    BSP_FLARE,
};

// Some records of another array.
struct bsp_run {
    uint32_t first, count;
};

struct bsp_shader {
    char name[64]; // It need not be ended.
    uint32_t flags, contents;
};

struct bsp_plane {
    float normal[3], distance;
};

// The first is the fixed world.
struct bsp_model {
    float mins[3], maxs[3];
    struct bsp_run surfaces, brushes;
};

struct bsp_brush {
    struct bsp_run sides;
    uint32_t shader;
};

struct bsp_side {
    uint32_t plane, shader;
};

// Only its position is sure to be a number: compilers leave rubbish in what they do not use.
struct bsp_vertex {
    float position[3], picture[2], lightmap[2], normal[3];
    uint8_t color[4];
};

// Triangles are clockwise from the front, and their indices count from the surface's first vertex.
struct bsp_surface {
    uint32_t shader, fog, kind;
    struct bsp_run vertices, indices;
    int32_t lightmap; // Below 0 if it has none. It may also be one that is not in the file.
    uint32_t unused[16];
    uint32_t columns, rows; // A patch's vertices.
};

struct bsp_lightmap {
    uint8_t colors[BSP_LIGHTMAP_SIDE * BSP_LIGHTMAP_SIDE][3];
};

struct bsp_grid_point {
    uint8_t ambient[3], directed[3], direction[2];
};

struct bsp_file {
    struct span entities;
    const struct bsp_shader *shaders;
    const struct bsp_plane *planes;
    const struct bsp_model *models;
    const struct bsp_brush *brushes;
    const struct bsp_side *sides;
    const struct bsp_vertex *vertices;
    const uint32_t *indices;
    const struct bsp_surface *surfaces;
    const struct bsp_lightmap *lightmaps;
    const struct bsp_grid_point *grid;
    uint32_t shader_count, plane_count, model_count, brush_count, side_count;
    uint32_t vertex_count, index_count, surface_count, lightmap_count, grid_count;
};

// The arrays point into the content or the arena.
bool bsp_open(struct bsp_file *file, struct span content, struct arena *arena, struct error *error);
