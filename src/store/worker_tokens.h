// The tokens with which workers join a contest.
#pragma once

#include "base/arena.h"
#include "base/secret.h"
#include "store/store.h"

enum {
    WORKER_TOKENS_MAX = 1000
};

struct worker_token {
    int id;
    const char *name; // The admin's label for it.
    struct digest digest;
    int64_t created_ms;
};

struct worker_tokens {
    struct worker_token *items;
    int count;
};

// A token spells its id. So the first call sets that, and the second then stores the digest.
bool store_add_worker_token(struct store *store, struct worker_token *token, struct error *error);
bool store_seal_worker_token(struct store *store, const struct worker_token *token,
                             struct error *error);

// Zeros if there is no such token.
bool store_read_worker_digest(struct store *store, int id, struct digest *digest,
                              struct error *error);

bool store_list_worker_tokens(struct store *store, struct arena *arena, struct worker_tokens *list,
                              struct error *error);

// Fails with ERROR_NOT_FOUND if there is none.
bool store_remove_worker_token(struct store *store, int id, struct error *error);
