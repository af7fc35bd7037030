#include "store/participants.h"

#include "store/query.h"

#define SELECT_PARTICIPANT "SELECT id, name, token, current FROM participants "

bool store_count_participants(struct store *store, int *count, struct error *error) {
    int64_t highest;
    bool counted = query_one(store, "SELECT max(id) FROM participants", NULL, &highest, error);
    *count = (int)highest;
    return counted;
}

bool store_save_participant(struct store *store, const struct participant *participant,
                            struct error *error) {
    return query_run(store,
                     "INSERT INTO participants VALUES (?1, ?2, ?3, ?4) "
                     "ON CONFLICT DO UPDATE SET name = ?2, token = ?3, current = ?4",
                     CELLS(cell_number(participant->id), cell_text(participant->name),
                           cell_digest_or_null(&participant->token),
                           cell_number_or_null(participant->current)),
                     error);
}

static void read_participant(struct query *row, struct arena *arena, void *item) {
    struct participant *participant = item;
    participant->id = (int)query_number(row);
    participant->name = query_text(row, arena);
    participant->token = query_digest(row);
    participant->current = (int)query_number(row);
}

bool store_find_participant(struct store *store, int id, struct arena *arena,
                            struct participant *participant, struct error *error) {
    struct query query =
        query_start(store, SELECT_PARTICIPANT "WHERE id = ?", CELLS(cell_number(id)));
    bool found = query_next_row(&query);
    if (found) {
        read_participant(&query, arena, participant);
    }
    return query_finish(&query, error) &&
           (found || error_set(error, ERROR_NOT_FOUND, "there is no participant %d", id));
}

bool store_list_participants(struct store *store, struct arena *arena, struct participants *list,
                             struct error *error) {
    struct query query = query_start(store, SELECT_PARTICIPANT "WHERE id > 0 ORDER BY id", NULL);
    list->items = query_gather(&query, read_participant, sizeof *list->items, arena, &list->count);
    return query_finish(&query, error);
}
