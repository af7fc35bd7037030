// How a number of a scene or a cue is stored: as its difference from an earlier one.
#pragma once

#include "base/reader.h"
#include "scene/scene.h"

// The lowest bits say what the difference counts: a step on a grid, or a player's, takes one byte.
static inline void difference_write(struct buffer *out, int32_t before, int32_t after) {
    int64_t difference = (int64_t)after - before;
    if (difference % SCENE_EIGHTH != 0) {
        buffer_signed(out, difference * 2 + 1);
    } else if (difference % SCENE_UNIT != 0) {
        buffer_signed(out, difference / SCENE_EIGHTH * 4 + 2);
    } else {
        buffer_signed(out, difference / SCENE_UNIT * 4);
    }
}

// Wraps around on damaged input, rather than overflow.
static inline int32_t difference_read(struct reader *reader, int32_t before) {
    int64_t coded = reader_signed(reader);
    uint32_t amount = (uint32_t)((uint64_t)coded >> (coded & 1 ? 1 : 2));
    uint32_t step = coded & 2 ? SCENE_EIGHTH : SCENE_UNIT;
    return (int32_t)((uint32_t)before + (coded & 1 ? amount : amount * step));
}
