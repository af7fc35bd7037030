// Curved patches, cut into flat cells.
//
// How an edge is cut depends on its own three control points alone, so patches that share an edge
// leave no crack.
#pragma once

#include "assets/bsp/file.h"

// A zeroed one is ready, and one can be used again and again.
struct patch_net {
    uint32_t columns, rows;
    struct buffer vertices; // struct bsp_vertex, row by row.
    size_t total;           // How many it has held, for all patches together.
};

// The net strays from the curve by about `tolerance` at most, unless the curve is very large.
bool patch_cut(struct patch_net *net, const struct bsp_file *file, const struct bsp_surface *patch,
               double tolerance, struct error *error);

static inline uint32_t patch_cell_count(const struct patch_net *net) {
    return (net->columns - 1) * (net->rows - 1);
}

// The vertices at a cell's corners, counter-clockwise from the front.
void patch_cell(const struct patch_net *net, uint32_t cell, uint32_t corners[4]);
