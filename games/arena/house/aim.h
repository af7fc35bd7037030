// Where a house bot looks, and when it fires.
#pragma once

#include <fray/fray.h>

#include "saved.h"

struct bot;

struct aim {
    fray_vector error;  // Angles, which the bot does not know of.
    double height;      // Of the point to shoot at, over its foe's origin.
    saved_bool blocked; // It sees its foe, but has no line of fire.
    double review;      // When it looks for that point again.
};

// A new target throws its aim off, which then settles.
void aim_startle(struct bot *bot);

// Turns toward its foe, and fires if that is wise.
void aim_at_foe(struct bot *bot);

// Turns toward a direction, no faster than its skill allows.
void aim_along(struct bot *bot, fray_vector direction);
