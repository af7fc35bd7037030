// The house bot. It knows what its seat is told, the level as the mapper made it, and the figures
// of weapons and items.
#pragma once

#include "house/aim.h"
#include "house/armory.h"
#include "house/atlas.h"
#include "house/bot.h"
#include "house/errand.h"
#include "house/foe.h"
#include "house/footwork.h"

struct house_memory {
    double played; // As it was last told.
    struct armory armory;
    struct atlas atlas;
    struct clue clue;

    // These end with a life.
    struct foe foe;
    struct aim aim;
    struct errand errand;
    struct footwork footwork;
};

fray_value house_act(fray_context *fray, void *memory, const fray_value *player_state);
