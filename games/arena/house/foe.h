// Whom a house bot fights, and what it knows of enemies that it does not see.
#pragma once

#include <fray/fray.h>

#include "saved.h"

struct bot;

// Times are in seconds of the match.
struct foe {
    int32_t seat;        // Or 0 for none.
    saved_bool in_sight; // And noticed: the bot has had time to react.
    saved_bool powered;
    double noticed;               // When the bot reacts to it.
    double seen;                  // When it was last seen,
    fray_vector origin, velocity; // and how.
    fray_vector expected; // The velocity that the bot believes in, which lags behind the true one.
};

// The latest sign of an enemy: a sight, a sound or a wound.
struct clue {
    fray_vector place;
    double fresh_until;               // It is worth following until then.
    double glance_from, glance_until; // The bot looks that way meanwhile.
};

void foe_perceive(struct bot *bot);

// Whether the bot has lost sight of its foe only a moment ago.
bool foe_is_near(const struct bot *bot);
