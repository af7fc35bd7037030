// The scripts that a contest's admin has approved for ranked matches.
#pragma once

#include "base/secret.h"
#include "store/store.h"

struct approval {
    struct digest digest;
    const char *name; // What it was called then, or NULL if the server had no such file.
};

struct approvals {
    struct approval *items;
    int count;
};

// Neither fails if it is so already. The first fails with ERROR_REFUSED if there are too many.
bool store_add_approval(struct store *store, struct approval approval, struct error *error);
bool store_remove_approval(struct store *store, const struct digest *digest, struct error *error);

bool store_list_approvals(struct store *store, struct arena *arena, struct approvals *list,
                          struct error *error);
