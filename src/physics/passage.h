// A passage: the part of a move that lies within one convex brush, narrowed plane by plane.
#pragma once

#include "physics/trace.h"

// A box that is no deeper in a brush than this only touches it.
#define PASSAGE_TOUCH (1.0 / 4096)
// A move that nears a face by less than this runs along it.
#define PASSAGE_PARALLEL 1e-6

struct passage {
    double enter, leave; // As fractions of the move. It enters when it comes within the gap.

    // When it would touch, and the face. The face whose gap it enters last would not do: to a box
    // that slides along a wall, that is the hidden end of the wall's next brush.
    double touch;
    fray_vector normal;
    double clearance; // From that face, as the move starts.

    bool starts_outside, ends_outside;
};

#define PASSAGE_WHOLE ((struct passage){.enter = -__builtin_inf(), .leave = 1, .touch = -1})

// Takes how far the box is in front of a plane as the move starts and ends. Returns false if that
// plane keeps the whole move from the brush.
static inline bool passage_cut(struct passage *passage, fray_vector normal, double start,
                               double end) {
    bool ends_outside = end >= -PASSAGE_TOUCH;
    if (start >= -PASSAGE_TOUCH) {
        if (ends_outside && end >= lesser(start, TRACE_GAP) - PASSAGE_PARALLEL) {
            return false;
        }
        double touch = (start + PASSAGE_TOUCH) / (start - end);
        passage->enter = greater(passage->enter, (start - TRACE_GAP) / (start - end));
        if (touch > passage->touch) {
            passage->touch = touch;
            passage->normal = normal;
            passage->clearance = start;
        }
        passage->starts_outside = true;
    } else if (ends_outside) {
        passage->leave = lesser(passage->leave, (start + PASSAGE_TOUCH) / (start - end));
    }
    passage->ends_outside |= ends_outside;
    return true;
}
