// Tokens. Only their digests are kept.
#pragma once

#include "store/matches.h"

// A new "SEAT-match-seat-secret", whose digest is put in the seat.
const char *token_make_for_seat(struct stored_match *match, int seat, struct arena *arena);
