// TrenchBroom's layers and groups. Linked groups need no care: each copy is saved whole, in place.
#pragma once

#include "assets/map/outline.h"

// For each entity, whether it is in a layer that is omitted from export. The world's own brushes
// are in the default layer.
const bool *groups_find_omitted(const struct outline *outline, const struct outline_entity *world,
                                struct arena *arena);
