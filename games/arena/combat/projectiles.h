// Grenades, rockets and plasma: their flight, and their blast.
#pragma once

#include "combat/figures.h"

void projectile_launch(fray_context *fray, fray_entity *player, const struct gun *gun);

// Removes all that a player has fired, or for NULL, all that anybody has.
void projectiles_remove(fray_context *fray, const fray_entity *player);

fray_think projectile_expire;
fray_touch projectile_touch;
