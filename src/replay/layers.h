// How the seats' views change between two frames, in binary. docs/formats.md has the layout.
#pragma once

#include "base/reader.h"
#include "match/views.h"

// A zeroed one is ready for use.
struct layers {
    const struct view_set *before, *now;
    struct buffer turns; // For each of the spectator's items: the seats that gain or lose it.
    uint64_t turning;    // Those that do so with any.
};

// Once for a frame, with or without layers, and then layers_encode for any of its own seats.
void layers_compare(struct layers *layers, const struct view_set *before,
                    const struct view_set *now);
void layers_encode(struct buffer *out, const struct layers *layers, int seat);
void layers_free(struct layers *layers);

// Reads what was written for all of the own seats, into a set that has the spectator's scene.
bool layers_decode(struct reader *reader, const struct view_set *before, struct view_set *now,
                   struct arena *scratch);
