// A translator: speaks for one seat to a bot that is an HTTP server, in the game's protocol or the
// plain one. It lives outside the match, with its own memory, and never sees the seed.
#pragma once

#include "match/context.h"

struct translator;

// The seat is 0 for the greeting.
struct translator *translator_create(const struct match_setup *setup, int seat);
void translator_free(struct translator *translator);

// The request lasts until the translator's next call. It has no path if nothing is to be sent.
bool translator_request(struct translator *translator, uint32_t tick, const fray_exchange *exchange,
                        fray_request *request, struct error *error);

// Reads a reply's body, which a zero byte follows. A turn's action is still to be judged, and lasts
// until the next request. A refusal is ERROR_REFUSED, and the translation's mistake ERROR_GAME.
bool translator_reply(struct translator *translator, const fray_exchange *exchange,
                      struct span body, fray_value *action, struct error *error);
