// A replay as one offline page: the viewer, with the match and its pictures inside.
#pragma once

#include "replay/replay.h"

// Reads the replay to its end or its damage. A picture that was not kept is looked for in `files`,
// which may be NULL; the log is told of one that is missing or has changed.
bool page_write(struct buffer *out, struct replay *replay, struct files *files, struct log warnings,
                struct error *error);
