// The house bot.
#pragma once

#include <fray/fray.h>

struct house_memory {
    double turn; // Degrees for each decision.
    int patience;
};

fray_value house_act(fray_context *fray, void *memory, const fray_value *player_state);
