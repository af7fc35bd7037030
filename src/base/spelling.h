// Finds what somebody meant by a name that does not exist.
#pragma once

#include <stddef.h>

#include "base/error.h"

// Set `typed`, offer every name that does exist, then ask for the advice.
struct spelling {
    const char *typed;
    char nearest[64]; // Empty unless a name is near enough to be a slip of the hand.
    size_t distance;
    char offered[256]; // The first names, with commas between.
    bool offered_more;
};

void spelling_offer(struct spelling *spelling, const char *name);

// Offers a list that is ended by NULL.
void spelling_offer_all(struct spelling *spelling, const char *const *names);

// Ends the error's message with the nearest name, or else with the choices. Returns false.
bool spelling_advise(const struct spelling *spelling, struct error *error);
