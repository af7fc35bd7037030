// Savegames of live matches, in a worker: writing one for the server, and going on from one.
#pragma once

#include "runner/cast.h"
#include "runner/runner.h"

enum {
    LIVE_SAVE_MAX_MIB = 4 // It travels in one note, and starts the replay of a restored match.
};

// Answers a NOTE_SAVE.
void live_save_write(const struct cast *cast, struct runner *runner);

// Makes a plan go on from a savegame's file, under the options that it was saved with.
bool live_save_open(struct plan *plan, struct span file, struct arena *arena, struct error *error);

// Once the runner has started. An option that the host set in a pause, and then saved, has yet to
// reach the match.
void live_save_catch_up(struct runner *runner, const fray_value *options);
