// The bakery: makes a 3D level's look, as media in a depot, unless an earlier baking still holds.
#pragma once

#include "assets/asset.h"

// Takes a reading that has only its name, its arena, its files and its depot. It gains the level's
// description, media and warnings, but no content. `hash` is what the level's file must have.
// The footprints, which start empty, gain all that was looked at, even if this fails.
bool bakery_bake(struct asset_reading *reading, uint64_t hash, struct footprints *footprints,
                 struct error *error);
