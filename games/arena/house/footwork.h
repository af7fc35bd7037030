// How a house bot moves: along its way, or about its foe, and out of the way of missiles.
#pragma once

#include <fray/navigation.h>

struct bot;

// Times are in seconds of the match.
struct footwork {
    double side; // Of its strafing: 1 for left, -1 for right, or 0.
    double side_until;
    fray_vector dash; // A way that it takes, whatever its errand.
    double dash_until;
    double wary_from; // When it next minds a missile.
};

void footwork_move(struct bot *bot, const fray_steering *steering);
