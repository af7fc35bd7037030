// Which weapon a house bot draws. It judges them by their figures, so it also plays a mod's well.
#pragma once

#include "combat/figures.h"

struct bot;

struct armory {
    struct gun guns[WEAPON_END]; // Without their texts.
    uint32_t favorite;
    double review; // When it thinks again.
};

void armory_learn(struct bot *bot);

// Each gun is then in its own place, which a savegame cannot be trusted for.
bool armory_is_learned(const struct armory *armory);

// A weapon to draw, which is better against its foe or for the next fight; or none.
enum weapon armory_choose(struct bot *bot);

const struct gun *armory_in_hand(const struct bot *bot);

// How well it is armed, from 0 for what all start with to 1 for two better weapons.
double armory_strength(const struct bot *bot);

// The distance to fight at.
double armory_best_range(const struct gun *gun);

// The distance beyond which a shot is wasted.
double armory_reach(const struct gun *gun);
