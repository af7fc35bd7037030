// The options of movement that scripts have set. Each lies over the host's choice, and over those
// of earlier scripts, for as long as its script runs.
#pragma once

#include "match/addons/addon.h"

// Whether scripts may set the option at this place.
bool option_is_tunable(const struct rules *rules, int place);

// The value of such an option must be valid. An absent one takes back what the script has set.
void addon_tune(struct addon *addon, int place, fray_value value);

// Takes back all that it has set.
void addon_untune(struct addon *addon);

// The host has changed an option, which ends every script's say in it.
void addons_yield_option(struct addons *addons, int place);

// Tells clients of those that have changed since this was last done.
void addons_cue_tunings(struct addons *addons);

void addons_save_tunings(const struct addons *addons, struct buffer *out);
void addons_load_tunings(struct addons *addons, struct reader *reader);
