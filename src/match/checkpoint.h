// A checkpoint: all of a match between two ticks, for a rerun that cannot get there by itself.
//
// It follows a lapse: something has happened to a script that need not happen again, such as being
// switched off for its time or its memory.
#pragma once

#include "match/match.h"

enum {
    CHECKPOINT_MAX_SCRIPTS_SIZE = 8 << 20 // All together, as they are saved.
};

// What the first lapse since the last checkpoint was. NULL if there is none, or the match has
// failed.
const char *checkpoint_cause(const struct match *match);

// After a lapse. Each script is first saved and loaded, or else switched off, so that the match
// goes on as its copy will. Returns false if the match fails, as a ranked one always does.
bool checkpoint_take(struct match *match, struct buffer *out);

// Makes the match what was saved, at its present address. With NULL, it makes a new one. The
// setup's options are not used. As for match_load, the match that is returned may have failed.
struct match *checkpoint_restore(struct match *match, const struct match_setup *setup,
                                 struct span saved);
