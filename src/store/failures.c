#include "store/failures.h"

#include "store/query.h"

bool store_add_failure(struct store *store, const struct failure *failure, struct error *error) {
    return query_run(store, "INSERT INTO failures VALUES (NULL, ?, ?, ?, ?)",
                     CELLS(cell_number(failure->created_ms), cell_text(failure->subject),
                           cell_text(failure->reason), cell_text(failure->match_id)),
                     error) &&
           query_run(store, "DELETE FROM failures WHERE number <= last_insert_rowid() - ?",
                     CELLS(cell_number(FAILURES_KEPT)), error);
}

static void read_failure(struct query *row, struct arena *arena, void *item) {
    struct failure *failure = item;
    failure->created_ms = query_number(row);
    failure->subject = query_text(row, arena);
    failure->reason = query_text(row, arena);
    failure->match_id = query_text(row, arena);
}

bool store_list_failures(struct store *store, struct arena *arena, struct failures *list,
                         struct error *error) {
    struct query query = query_start(
        store, "SELECT created_ms, subject, reason, match_id FROM failures ORDER BY number DESC",
        NULL);
    list->items = query_gather(&query, read_failure, sizeof *list->items, arena, &list->count);
    return query_finish(&query, error);
}
