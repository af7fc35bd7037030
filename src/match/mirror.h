// A mirror: what one seat knows of a match that is played elsewhere, in the shape of a match, so
// that any player can sit in it. It runs none of the rules, and takes any valid action.
#pragma once

#include "match/match.h"

// Free it with match_free.
struct match *mirror_create(const struct match_setup *setup);

// Moves on to a tick in which only this seat is asked. The state is valid, and is borrowed; it
// is NULL at the end of an aborted match.
void mirror_ask(struct match *mirror, uint32_t tick, int seat, const fray_value *state);
