// Rehearsals: random matches that try a game's HTTP translation without a server, for `fray check`.
#pragma once

#include "runner/audit.h"

// Every request must be made without a mistake and hold JSON, and no reply, however senseless, may
// raise one. A mistake aborts the match, and is the result's reason.
void rehearsal_play(const struct audit *audit, struct result *result);
