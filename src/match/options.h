// The host's choice of a game's options.
#pragma once

#include "match/rules.h"

// Makes the options' record from settings of the form "NAME=VALUE". The last of a name stands, and
// an option that is not named takes its value from `base`, if that is not NULL, else its default.
bool options_from_settings(const struct rules *rules, const fray_value *base,
                           const char *const *settings, struct arena *arena, fray_value *options,
                           struct error *error);

// Whether the host may change it while a match runs.
bool option_is_live(const struct rules *rules, const char *name);

// An option's value as it would be typed.
const char *option_to_text(const struct member *option, const fray_value *value,
                           struct arena *arena);

// A match's options as its host has chosen them, without what scripts have set.
struct match;
const fray_value *options_of_host(const struct match *match, struct arena *arena);

// Tells clients the present value of the option at this place. Returns that as JSON, for the tick.
const char *option_cue(fray_context *fray, int place);

// Replays and savegames hold options as JSON, by name, so that a game can gain new ones.
const char *options_to_json(const struct rules *rules, const fray_value *options,
                            struct arena *arena);
bool options_from_json(const struct rules *rules, const char *json, struct arena *arena,
                       fray_value *options, struct error *error);
