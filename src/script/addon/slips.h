// Slips: an entity or a class takes any name, so a misspelt field would do nothing in silence.
#pragma once

#include "match/addons/addon.h"

// Warns of a name that is a letter from a field's or a trait's, and that the script's files have
// only once: it is then set and never read, or read and never set.
void slips_check_name(struct addon *addon, const char *name);
