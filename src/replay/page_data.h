// A replay as the JSON that the viewer shows. docs/viewer.md has its members.
#pragma once

#include "replay/replay.h"

struct picture_source {
    // Appends a medium that was not kept in the user's cache. The replay has been read to its end.
    bool (*find)(void *data, const struct file *wanted, struct buffer *content);
    void *data;
    const char *served_depot; // Or NULL. The page is to fetch what is in it from the server.
};

// Reads the replay to its end or its damage. Returns whether it takes the 3D viewer to show it.
bool page_data_write(struct buffer *out, struct replay *replay, struct picture_source pictures);
