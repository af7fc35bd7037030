// Grenades, rockets and plasma: their flight, and their blast.
#pragma once

#include "combat/figures.h"

// From a player's muzzle, along its view.
void projectile_fire(fray_context *fray, fray_entity *player, const struct gun *gun);

// From anywhere. The owner may be NULL, and so is the result if a script has removed it.
fray_entity *projectile_launch(fray_context *fray, fray_entity *owner, const struct gun *gun,
                               fray_vector origin, fray_vector direction);

// Removes all that a player has fired, or for NULL, all that anybody has.
void projectiles_remove(fray_context *fray, const fray_entity *player);

fray_think projectile_spawn, projectile_expire;
fray_touch projectile_touch;
