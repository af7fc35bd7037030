// The frames of a 3D match, packed for the viewer. As JSON, ten minutes of them would take hundreds
// of megabytes. Each chapter opens without those before it. docs/viewer.md has the layout.
#pragma once

#include "replay/layers.h"
#include "replay/replay.h"

// A zeroed one is empty.
struct chapters {
    struct buffer open; // The chapter that is being written.
    uint32_t frame_count;
    struct buffer closed; // JSON strings.
    struct layers layers;
};

// Each frame is the views that the replay has just read, and then the actions taken on seeing
// them, as the elements of a JSON array.
void chapters_begin_frame(struct chapters *chapters, const struct replay *replay);
void chapters_end_frame(struct chapters *chapters, struct span actions);

// Appends them as the member "packed" of an open object, and frees them.
void chapters_finish(struct chapters *chapters, const struct replay *replay, struct buffer *out);
