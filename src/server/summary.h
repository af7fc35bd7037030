// A match as the API shows it.
#pragma once

#include "server/visit.h"

// `room` is NULL for a match that is only in the store. `yours` points to the caller's seats, or is
// NULL for a summary that is the same for all.
void summary_write(struct buffer *out, const struct stored_match *match, const struct room *room,
                   const uint64_t *yours);

// Answers with the visit's own match.
void summary_reply(struct visit *visit);
