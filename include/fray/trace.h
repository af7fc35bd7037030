// Traces: what a point or a box meets in a 3D level, and among its entities.
//
// Any call that has entities may ask, in a 3D level. So may a house bot, which meets no entity.
#pragma once

#include "fray/contents.h"
#include "fray/context.h"
#include "fray/vector.h"

typedef struct fray_entity fray_entity;

// A straight move to try. Zero means the default in every member.
typedef struct fray_probe {
    fray_vector start, end;
    fray_box box;              // Measured from the point that moves. Default: that point alone.
    uint32_t mask;             // The contents that stop it. Default: FRAY_MASK_SHOT.
    const fray_entity *ignore; // It passes through this one, its owner, and all that it owns.

    // Takes entities as they were shown at `tick`, as a search does.
    bool rewind;
    uint32_t tick;
} fray_probe;

// How a move was stopped.
typedef struct fray_trace {
    double fraction;          // How much of the move was made, from 0 to 1.
    fray_vector end_position; // The mover's origin there: in 3D, 1/32 short of the face.
    fray_vector normal;       // Of the face that it met, pointing at the mover.
    fray_vector velocity;     // An entity's, before it lost the part that went into that face.

    // What stopped it; or if nothing did, something that it starts in; or else NULL.
    fray_entity *entity;
    uint32_t contents;  // Of that, in 3D.
    bool starts_inside; // What it starts in does not stop it, if it gets out.
    bool stuck;         // It does not get out. The fraction is then 0, and there is no normal.
} fray_trace;

// Tries a move, and changes nothing. Triggers are never met.
fray_trace fray_cast(fray_context *fray, const fray_probe *probe);

// All the contents that a point is in.
uint32_t fray_contents_at(fray_context *fray, fray_vector point);

// Whether nothing opaque lies between two points. Glass, liquids and bodies hide nothing.
bool fray_can_see(fray_context *fray, fray_vector eye, fray_vector target);
