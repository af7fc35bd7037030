// Instant shots. Each is judged against the world as the shooter saw it.
#pragma once

#include "combat/figures.h"

// Where a shot goes: along the player's view, or by chance up to the gun's spread beside it.
fray_vector shot_direction(fray_context *fray, const fray_entity *player, const struct gun *gun);

void shot_fire(fray_context *fray, fray_entity *player, const struct gun *gun, uint32_t seen_tick);
