// The scripts that a contest's admin has approved for ranked matches.
#pragma once

#include "store/store.h"

struct approval {
    uint64_t hash;
    const char *name; // What it was called then, or NULL if the server had no such file.
};

struct approvals {
    struct approval *items;
    int count;
};

// Neither fails if it is so already. The first fails with ERROR_REFUSED if there are too many.
bool store_add_approval(struct store *store, struct approval approval, struct error *error);
bool store_remove_approval(struct store *store, uint64_t hash, struct error *error);

bool store_list_approvals(struct store *store, struct arena *arena, struct approvals *list,
                          struct error *error);
