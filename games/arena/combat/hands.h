// Drawing a weapon, and pulling its trigger.
#pragma once

#include "combat/figures.h"

// Does nothing if the player cannot fire it, or holds it already.
void hands_draw(fray_context *fray, fray_entity *player, const struct gun *gun);

// For each command of a living player.
void hands_obey(fray_context *fray, fray_entity *player, const fray_command *command);
