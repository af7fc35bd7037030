// A table that finds things by name, however many there are. It lives in an arena.
#pragma once

#include "base/arena.h"

// A zeroed table is empty.
struct names {
    struct name_slot *slots;
    size_t count, capacity;
};

// NULL if nothing has this name.
const void *names_find(const struct names *names, const char *name);

// If the name is taken, returns what has it. Otherwise enters the thing, which may not be NULL, and
// returns NULL. The name is not copied.
const void *names_add(struct names *names, const char *name, const void *thing,
                      struct arena *arena);
