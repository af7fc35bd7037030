// How a match's scripts are doing, for people who test them.
#pragma once

#include "match/match.h"

// Appends a table for each script that has run, as lines with their ends.
void match_write_profile(const struct match *match, struct buffer *out);

// Why the first of the level's scripts that is switched off is so; or NULL.
const char *match_script_fault(const struct match *match);
