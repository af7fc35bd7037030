// Grenades, rockets and plasma: their flight, and their blast.
#pragma once

#include "combat/figures.h"

void projectile_launch(fray_context *fray, fray_entity *player, const struct gun *gun);

fray_think projectile_expire;
fray_touch projectile_touch;
