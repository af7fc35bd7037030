// Teams that an option decides. rules.h has the questions that may be asked about them.
#pragma once

#include "match/rules.h"

// One of rules_declare's steps.
bool rules_find_teams_option(struct rules *rules, struct error *error);

// As rules_team_count, for options in JSON that are known to be valid.
int teams_count_in_json(const struct rules *rules, const char *options, int seat_count);
