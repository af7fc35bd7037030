// A replay as the JSON that the viewer shows. docs/viewer.md has its members.
#pragma once

#include "replay/replay.h"

// Where to look for a picture that was not kept in the cache. `find` appends it.
struct picture_source {
    bool (*find)(void *data, const struct file *wanted, struct buffer *content);
    void *data;
};

// Reads the replay to its end or its damage. Returns whether it takes the 3D viewer to show it.
bool page_data_write(struct buffer *out, struct replay *replay, struct picture_source pictures);
