// What a player sees: things in the half of the world before it, with nothing opaque between.
#pragma once

#include <fray/fray.h>

// Each gives a list for the `PlayerState`, nearest first.
fray_value sights_of_players(fray_context *fray, const fray_entity *viewer, bool allies);
fray_value sights_of_projectiles(fray_context *fray, const fray_entity *viewer);
fray_value sights_of_items(fray_context *fray, const fray_entity *viewer);

// These it need not see: a player knows the map.
fray_value sights_of_landmarks(fray_context *fray, const fray_entity *viewer);
