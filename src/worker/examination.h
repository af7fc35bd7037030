// What a worker finds out about its own machine, before it joins.
#pragma once

#include <jansson.h>

#include "worker/outpost.h"

// Tries the sandbox, and makes the cache. Returns what the worker says of itself, as a new
// reference, or NULL.
json_t *outpost_examine(struct outpost *outpost, struct error *error);
