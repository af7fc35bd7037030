// The 2D levels that mods bring. One that cannot be read would end the match that enters it.
#pragma once

#include "base/files_mods.h"
#include "match/rules.h"

static inline bool rules_have_mods(const struct rules *rules) {
    return rules->files && files_mod_locations(rules->files)[0];
}

// Tries the game's first level, and each of the mods' that lies beside that, at the top, or in
// `maps`.
bool mod_levels_check(struct rules *rules, struct error *error);
