// Finding out who is asking, from a token or a cookie.
#pragma once

#include "server/visit.h"

// The Bearer token, or NULL.
const char *caller_token(const struct visit *visit);

// The name of the session's cookie, and its value in this request or NULL.
const char *caller_cookie_name(const struct visit *visit);
const char *caller_cookie(const struct visit *visit);

// Each sets the visit's caller anew; and for a seat's token, its match. They fail only when the
// store does: a wrong token makes a mistaken caller, and a stale cookie makes nobody.
bool caller_identify(struct visit *visit, struct error *error);
bool caller_identify_by(struct visit *visit, const char *token, struct error *error);

// Sets the visit's match and room, which are NULL if there are none with this id.
bool caller_find_match(struct visit *visit, const char *id, struct error *error);
