// Access: whether a caller passes a route's rule.
#pragma once

#include "server/routes.h"

// Identifies the caller, charges its address if `charged`, finds the route's match, and applies the
// rule. Returns false after refusing.
bool access_admit(struct visit *visit, bool charged);

// For a request that costs more than its route says. Returns false after refusing.
bool access_charge(struct visit *visit, enum cost cost);

// With 401, or with 429 if its address has sent too many.
void access_refuse_token(struct visit *visit);

bool access_may_create(const struct visit *visit);

const char *access_rule_name(enum rule rule);
