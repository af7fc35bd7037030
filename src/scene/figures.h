// Figures: the numbers of a sound or of particles, which are a cue's data in binary.
// docs/formats.md has the layout.
#pragma once

#include "base/buffer.h"
#include "fray/scene.h"

// Replays store these places, so new ones go at the end.
enum figure {
    FIGURE_VOLUME,
    FIGURE_PITCH,
    FIGURE_POSITION,
    FIGURE_MAKER,
    FIGURE_TRAIL,
    FIGURE_VELOCITY,
    FIGURE_SPREAD,
    FIGURE_GRAVITY,
    FIGURE_COUNT,
    FIGURE_SIZE,
    FIGURE_LIFE,
    FIGURE_COLOR, // 0xRRGGBBAA, as an int32_t.
    FIGURE_GLOWING,
    FIGURE_KIND_COUNT,
};

#define FIGURE_BIT(figure) (1U << (figure))

// Each value is finite, and one that is no vector is in x. Those that are zero are left out, unless
// they are among the `required`, as FIGURE_BIT.
void figures_write(struct buffer *out, const fray_vector values[FIGURE_KIND_COUNT],
                   unsigned required);

// Appends them as a JSON object, whatever the bytes are.
void figures_write_json(struct buffer *out, struct span figures);
