#include "store/worker_tokens.h"

#include "store/query.h"

bool store_add_worker_token(struct store *store, struct worker_token *token, struct error *error) {
    int64_t count;
    int64_t id = 0;
    bool added =
        query_one(store, "SELECT count(*) FROM worker_tokens", NULL, &count, error) &&
        (count < WORKER_TOKENS_MAX ||
         error_set(error, ERROR_REFUSED,
                   "there are %d workers' tokens already; one can serve many workers",
                   WORKER_TOKENS_MAX)) &&
        query_one(store, "INSERT INTO worker_tokens (name, created_ms) VALUES (?, ?) RETURNING id",
                  CELLS(cell_text(token->name), cell_number(token->created_ms)), &id, error);
    token->id = (int)id;
    return added;
}

bool store_seal_worker_token(struct store *store, const struct worker_token *token,
                             struct error *error) {
    return query_run(store, "UPDATE worker_tokens SET token = ? WHERE id = ?",
                     CELLS(cell_digest(&token->digest), cell_number(token->id)), error);
}

bool store_read_worker_digest(struct store *store, int id, struct digest *digest,
                              struct error *error) {
    struct query query =
        query_start(store, "SELECT token FROM worker_tokens WHERE id = ?", CELLS(cell_number(id)));
    *digest = query_next_row(&query) ? query_digest(&query) : (struct digest){0};
    return query_finish(&query, error);
}

static void read_token(struct query *row, struct arena *arena, void *item) {
    struct worker_token *token = item;
    token->id = (int)query_number(row);
    token->name = query_text(row, arena);
    token->created_ms = query_number(row);
}

bool store_list_worker_tokens(struct store *store, struct arena *arena, struct worker_tokens *list,
                              struct error *error) {
    struct query query =
        query_start(store, "SELECT id, name, created_ms FROM worker_tokens ORDER BY id", NULL);
    list->items = query_gather(&query, read_token, sizeof *list->items, arena, &list->count);
    return query_finish(&query, error);
}

bool store_remove_worker_token(struct store *store, int id, struct error *error) {
    int64_t removed;
    return query_one(store, "DELETE FROM worker_tokens WHERE id = ? RETURNING id",
                     CELLS(cell_number(id)), &removed, error) &&
           (removed || error_set(error, ERROR_NOT_FOUND, "there is no worker's token %d", id));
}
