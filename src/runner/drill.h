// Drills: short matches of a trivial game, which show that languages and clocks work here.
#pragma once

#include "sandbox/checkup.h"

// Builds and plays each language's starter bot.
void drill_languages(const struct examiner *examiner, bool confined);

// Plays bots that spin, sleep and flood their output.
void drill_clocks(const struct examiner *examiner);
