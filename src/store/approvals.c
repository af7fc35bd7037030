#include "store/approvals.h"

#include "match/approvals.h"
#include "store/query.h"

bool store_add_approval(struct store *store, struct approval approval, struct error *error) {
    const struct cell *cells = CELLS(cell_digest(&approval.digest), cell_text(approval.name));
    int64_t others;
    return query_one(store, "SELECT count(*) FROM approvals WHERE digest != ?", cells, &others,
                     error) &&
           (others < APPROVALS_MAX_COUNT ||
            error_set(error, ERROR_REFUSED, "%d scripts are approved already; withdraw some",
                      APPROVALS_MAX_COUNT)) &&
           query_run(store, "INSERT OR IGNORE INTO approvals VALUES (?, ?)", cells, error);
}

bool store_remove_approval(struct store *store, const struct digest *digest, struct error *error) {
    return query_run(store, "DELETE FROM approvals WHERE digest = ?", CELLS(cell_digest(digest)),
                     error);
}

static void read_approval(struct query *row, struct arena *arena, void *item) {
    struct approval *approval = item;
    approval->digest = query_digest(row);
    approval->name = query_text(row, arena);
}

bool store_list_approvals(struct store *store, struct arena *arena, struct approvals *list,
                          struct error *error) {
    struct query query =
        query_start(store, "SELECT digest, name FROM approvals ORDER BY name", NULL);
    list->items = query_gather(&query, read_approval, sizeof *list->items, arena, &list->count);
    return query_finish(&query, error);
}
