// Debug matches: a bot on a participant's own machine meets the test opponent, with no clock.
#pragma once

#include "server/contest/contest.h"
#include "server/visit.h"

// Each makes a participant's debug match the visit's own, and sets the caller's seat in it. They
// return false after refusing.
//
// The first starts a match, and ends any other of theirs. But one in which they have not yet moved
// is as good as new, and is kept.
bool debug_start(struct visit *visit);
bool debug_resume(struct visit *visit, const char *id); // NULL is their latest.

// Aborts a participant's; or everybody's, for a negative one.
void debug_end(struct contest *contest, int participant, const char *reason);

// Whether a participant's bot may connect, or they may create a match. Returns false after
// refusing.
bool debug_check_open(struct visit *visit);
