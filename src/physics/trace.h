// Traces: how far a box can move in a straight line. Nothing here keeps or allocates anything.
//
// A box may touch a brush without being in it. A point is a very small box, so it cannot slip along
// the seam between two brushes.
#pragma once

#include "fray/contents.h"
#include "physics/clip.h"

#define TRACE_GAP (1.0 / 32) // How far short of a face a trace stops.

// Something to run into: a part of a clip, or without a clip, a box.
struct obstacle {
    uint32_t id; // The caller's name for it. The fixed world is 0.
    fray_vector origin;

    const struct clip *clip;
    uint32_t part;
    fray_vector angles; // Only a part turns.

    fray_box box;      // From the origin.
    uint32_t contents; // A box's.
};

// All that can be run into.
struct space {
    const struct obstacle *obstacles;
    uint32_t count;
};

struct trace_query {
    fray_vector start, end;
    fray_box box;  // From the point that moves. Zero is that point alone.
    uint32_t mask; // The contents that stop it.
};

struct trace {
    double fraction; // How much of the move was made, from 0 to 1.
    fray_vector end;
    bool starts_inside; // What it starts in does not stop it, if it gets out.
    bool stuck;         // It does not get out. The fraction is then 0, and there is no normal.

    // Of what stopped it; or if nothing did, of something that it starts in.
    uint32_t id;
    uint32_t contents;
    fray_vector normal;
    bool is_cramped; // It started less than half a gap from that face.
};

// Of obstacles that are met at once, the first in the list is named.
struct trace space_trace(struct space space, const struct trace_query *query);

// All the contents that a box is in, at a place.
uint32_t space_contents(struct space space, fray_vector place, fray_box box);

// A box in the world that holds it.
fray_box obstacle_bounds(const struct obstacle *obstacle);
