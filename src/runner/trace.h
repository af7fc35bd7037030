// The trace: a line of JSON for each tick, with every seat's state and action.
#pragma once

#include "match/match.h"

// Appends a line, just before the step. The last line, after the match, has no actions. Observing a
// seat that was not asked can fail the match, and then nothing is appended.
void trace_write_line(struct buffer *out, struct match *match, bool with_actions);
