// Cues: what viewers are told beside a frame. A list of them is their bytes, one after another.
#pragma once

#include "base/reader.h"

// Replays store these. Those that last come first: a viewer who comes late is told them too.
enum cue_type {
    CUE_ASSET,
    CUE_OPTION,
    CUE_PLAYER,
    CUE_LEVEL,
    CUE_EVENT,
    CUE_SOUND,
    CUE_PARTICLES,
    CUE_TYPE_COUNT,
};

struct cue {
    enum cue_type type;
    int seat; // Whose view it is for, or 0 for every view.
    struct span name;
    struct span data;   // JSON; for a sound or particles, their figures.
    uint64_t missed_by; // The seats that are too far from a sound or particles: bit `seat - 1`.
};

static inline bool cue_lasts(const struct cue *cue) {
    return cue->type < CUE_EVENT;
}

static inline bool cue_concerns(const struct cue *cue, int view) {
    return (cue->seat == 0 || cue->seat == view) && !(view > 0 && cue->missed_by >> (view - 1) & 1);
}

void cue_write(struct buffer *out, const struct cue *cue);

// Returns false at the end of the list. Nonsense also fails the reader.
bool cue_read(struct reader *reader, struct cue *cue);

// Adds those that last to a list of such, where each replaces an earlier one of its name.
void cues_keep_lasting(struct buffer *lasting, struct span cues);

// The seats whose cues are not the spectator's, with bit `seat - 1` for each.
uint64_t cues_private_seats(struct span cues);

bool cues_concern(struct span cues, int view);

// Appends those for a view, each as if it were for every view.
void cues_select(struct buffer *out, struct span cues, int view);

// Appends those for a view as a JSON array. A root, if any, is where an asset's media are.
void cues_write_json(struct buffer *out, struct span cues, int view, const char *root);

// The same, as the member "cues" of an open object, unless there are none.
void cues_write_member(struct buffer *out, struct span cues, int view, const char *root);
