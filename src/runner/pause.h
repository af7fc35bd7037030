// A pause of a live match, during which no remote player's time runs.
#pragma once

#include "runner/cast.h"

// It starts as zero.
struct pause {
    bool on;
    int64_t excused_until;
};

// Before each note, so that a bot's answer in the pause is not charged for it.
void pause_excuse(struct pause *pause, struct cast *cast);

// Takes a NOTE_PAUSE.
void pause_hear(struct pause *pause, struct cast *cast, const struct note *note);
