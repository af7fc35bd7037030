// A level as the engine holds it: what games see, and what it takes to query and draw it.
#pragma once

#include "base/buffer.h"
#include "fray/level.h"
#include "physics/clip.h"

enum {
    LEVEL_MAX_CELLS = 1 << 22, // In all layers together.
    LEVEL_MAX_TILES = 1 << 17, // In all tilesets together.
    LEVEL_MAX_LAYERS = 256,
    LEVEL_MAX_OBJECTS = 1 << 15,
    LEVEL_MAX_LENGTH = 1000000, // Of any size or coordinate, in pixels.
};

// A cell is 0 if it is empty, else (1 + its tile's place in the level) * CELL_TILE + its flips.
enum {
    CELL_FLIP_X = 1,
    CELL_FLIP_Y = 2,
    CELL_FLIP_DIAGONAL = 4,
    CELL_TILE = 8,
};

// The part of a tile layer that can hold tiles.
struct level_grid {
    int left, top, columns, rows;
    const uint32_t *cells; // Row by row.
};

// The `content` of a level's asset.
struct level {
    fray_level shown;               // First, so that each can be had from the other.
    const struct level_grid *grids; // One for each layer; empty unless it is of tiles.
    const fray_tile *const *tiles;
    uint32_t tile_count;

    struct clip clip; // This and what follows are for a 3D level.
    uint32_t brush_count;
    const char *const *missing_textures; // Known only if its look was read.
    uint32_t missing_count;
};

static inline const struct level *level_of(const fray_level *shown) {
    return (const struct level *)shown;
}

// The box around two grids, without cells.
struct level_grid level_grid_union(struct level_grid first, struct level_grid second);

// Clockwise about the origin, with the same bits on every machine.
fray_vector level_turn(fray_vector point, double degrees);

// What games and `fray level` call each fray_object_shape and fray_layer_kind.
extern const char *const LEVEL_SHAPE_NAMES[], *const LEVEL_LAYER_NAMES[];
