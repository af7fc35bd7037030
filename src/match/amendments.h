// What the engine adds to a game's description, before that is checked.
//
// Nothing is added twice, so a description that has been amended may be declared again.
#pragma once

#include "base/string_list.h"
#include "match/rules.h"

// The rules' own copy of the description.
fray_game *rules_amend(struct rules *rules);

// Each does nothing if the game has one of that name.
void rules_add_type(struct rules *rules, fray_type type);
void rules_add_option(struct rules *rules, const char *declaration, bool live);
