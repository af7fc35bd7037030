// Carving: finds what is left of a face when other blocks have hidden their share.
#pragma once

#include "assets/map/block.h"

// Convex polygons in one plane.
struct pieces {
    struct buffer counts; // uint32_t: how many points each has.
    struct buffer points; // fray_vector.
};

void pieces_free(struct pieces *pieces);

struct carving {
    const struct block *blocks;
    const struct neighbour **neighbours; // For each block, a list of those that touch it.
    int64_t effort_left;                 // With none, faces stay whole.
    struct pieces pieces, spare;
    struct arena arena;
};

void carving_begin(struct carving *carving, const struct block *blocks, uint32_t count);
void carving_end(struct carving *carving);

// The result is good until the next call.
const struct pieces *carving_carve(struct carving *carving, const struct block *block,
                                   const struct block_face *face);
