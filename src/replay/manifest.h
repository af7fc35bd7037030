// A manifest: the assets that a replay has named so far, and to whom.
//
// Each is named once, before the first frame that needs it. One that only a seat has been shown is
// named only to that seat, as even a name may tell what it holds.
#pragma once

#include "match/views.h"

// It starts as zero, but for the first two.
struct manifest {
    struct buffer *records;
    bool keeps_media; // Whether the game's own are copied to the depot too.

    struct scene files;   // A set of names: each is an item's id.
    struct buffer assets; // Whom each has been named to, by its number in the catalog.
    size_t precached;     // How much of the match's list has been read.
};

// Records the files, and appends the cues, of the assets that the newest views are first to need.
void manifest_update(struct manifest *manifest, const struct match *match,
                     const struct views *views, struct buffer *cues);
void manifest_free(struct manifest *manifest);
