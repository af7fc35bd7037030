// What has gone wrong in a contest, for its admin.
#pragma once

#include "base/arena.h"
#include "store/store.h"

enum {
    FAILURES_KEPT = 200
};

struct failure {
    int64_t created_ms;
    const char *subject, *reason;
    const char *match_id; // Or NULL.
};

struct failures {
    struct failure *items;
    int count;
};

bool store_add_failure(struct store *store, const struct failure *failure, struct error *error);

// Newest first.
bool store_list_failures(struct store *store, struct arena *arena, struct failures *list,
                         struct error *error);
