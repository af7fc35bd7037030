// What mods make of a game's rules: options, defaults, commands, actors, scripts, and a new name.
//
// It goes by the mods' files that have been read or provided, so a savegame's need not exist.
#pragma once

#include "match/rules.h"

// Amends rules that are declared. `prepare` does the rest of rules_prepare, which reads the actors.
bool mods_apply(struct rules *rules, bool (*prepare)(struct rules *, struct error *),
                struct error *error);
