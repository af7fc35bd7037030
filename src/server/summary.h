// A match as the API shows it.
#pragma once

#include "server/visit.h"

// `room` is NULL for a match that is only in the store, and `visit` for a room's summary that is
// the same for all.
void summary_write(struct buffer *out, const struct stored_match *match, const struct room *room,
                   const struct visit *visit);

// The latter, with what only the room's hosts are told.
void summary_write_for_hosts(struct buffer *out, const struct room *room);

// {"match", "seat", "game"}
void summary_write_seat(struct buffer *out, const struct stored_match *match, int seat);

// Answers with the visit's own match.
void summary_reply(struct visit *visit);
