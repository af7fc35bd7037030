// A clip: convex brushes in a tree of boxes. It is all that collision knows of a level or a mesh.
//
// Its arrays hold no pointers, so a browser uses the very bytes that the server has built.
#pragma once

#include <stdint.h>

#include "physics/geometry.h"

// A brush lies behind each of its planes.
struct clip_plane {
    float normal[3];
    float distance;
};

// Nodes lie in depth-first order. One whose `end` is the very next is a leaf: a brush, which is its
// box cut by its planes. Those include the bevels that stop a box exactly at its edges.
struct clip_node {
    float mins[3], maxs[3];
    uint32_t end;      // The first node that is not below this one.
    uint32_t contents; // Of all that is below it.
    uint32_t first_plane, plane_count;
};

// Brushes that move as one: a run of nodes, led by its root. It may be empty.
struct clip_part {
    uint32_t first, end;
};

struct clip {
    const struct clip_part *parts;
    const struct clip_node *nodes;
    const struct clip_plane *planes;
    uint32_t part_count, node_count, plane_count;
};

static inline fray_box clip_node_box(const struct clip_node *node) {
    return (fray_box){vector_of_floats(node->mins), vector_of_floats(node->maxs)};
}

static inline fray_box clip_part_box(const struct clip *clip, uint32_t part) {
    struct clip_part run = clip->parts[part];
    return run.first < run.end ? clip_node_box(&clip->nodes[run.first]) : (fray_box){0};
}
